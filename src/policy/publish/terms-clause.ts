import type { StatedUses } from './stated-uses.js'

/** A starting point for a site's terms of service. */
export function writeTermsClause({ training, answers, bulk, needsCredit }: StatedUses): string {
  const clauses = [
    'Automated clients must identify themselves truthfully, and must follow the rules and rates published at /robots.txt and /ai.robots.txt. They must not evade a refusal or a rate limit.',
    'Search engines may index this site and show links to it with short excerpts.',
    training
      ? 'Content on this site may be used to train machine-learning models.'
      : 'Content on this site must not be used to train or fine-tune machine-learning models without our written permission. We expressly reserve our rights to text and data mining, including under Article 4(3) of Directive (EU) 2019/790.',
    answers
      ? 'AI search services and assistants may retrieve content to answer a question.'
      : 'Content on this site must not be retrieved, summarised or otherwise used as input to an AI system without our written permission.',
    !bulk &&
      'Content on this site must not be collected in bulk, or for resale, without our written permission.',
    needsCredit &&
      'Any use of content on this site must credit the site and link to the page that it came from.',
  ].filter((clause) => clause !== false)
  return `This is a starting point, not legal advice. Have a lawyer fit it to your site and jurisdiction.

Automated access and AI use

${clauses.map((clause, index) => `${index + 1}. ${clause}\n`).join('\n')}`
}
