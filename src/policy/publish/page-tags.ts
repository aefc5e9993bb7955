import type { StatedUses } from './stated-uses.js'

function policyOf({ training, answers, needsCredit }: StatedUses): string {
  if (!training) return answers ? 'no-training' : 'none'
  return needsCredit ? 'attribution required' : 'allowed'
}

/** Tags for a page's head. */
export function writePageTags(uses: StatedUses): string {
  const policy = policyOf(uses)
  const linkedData = { '@context': 'https://schema.org', '@type': 'WebPage', aiUsagePolicy: policy }
  return `<meta name="ai-usage-policy" content="${policy}">
${uses.training ? '' : '<meta name="robots" content="noai, noimageai">\n'}<meta name="tdm-reservation" content="${uses.training ? 0 : 1}">
<script type="application/ld+json">${JSON.stringify(linkedData)}</script>
`
}
