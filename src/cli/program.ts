import { Command, Help, Option } from 'commander'
import { wrapped } from '../insight/wrap.js'
import { VERSION } from '../version.js'
import type { ExplainOptions } from './explain.js'
import type { FetchOptions } from './fetch.js'
import type { GenerateOptions } from './generate.js'
import type { LintOptions } from './lint.js'
import type { GlobalOptions } from './options.js'
import type { ReportOptions } from './report.js'

const FORMATS: GenerateOptions['format'][] = ['robots', 'ai-robots', 'meta', 'nginx', 'terms']
const SITE = 'a URL, a folder or a robots.txt file'

const EPILOGUE = `
Examples:
  robotgate demo
  robotgate http://localhost:3000 --observe
  robotgate explain ./public /private/ --agent GPTBot

Flags beat ROBOTGATE_* variables, which beat the config file.
Exit status: 0 fine, 1 refused or findings, 2 wrong usage or config.`

/** Every verb accepts every global flag, but its help lists only those that it heeds. */
const HEEDED: Record<string, string[]> = {
  demo: ['config', 'listen', 'admin', 'preset', 'observe'],
  explain: ['config', 'preset', 'host', 'offline'],
  report: ['config', 'preset', 'trust-proxy', 'host'],
  lint: ['config', 'preset', 'host'],
  generate: ['config', 'preset', 'host'],
  validate: ['config'],
}

const visibleOptions = (command: Command): Option[] => [
  ...(command.parent?.options.filter((option) => HEEDED[command.name()]?.includes(option.name())) ?? []),
  ...new Help().visibleOptions(command),
]

/** A first argument that is no origin is often a guess at a verb, or the config file. */
async function refuseSlip(program: Command, word: string): Promise<void> {
  if (/^[^:]+\.ya?ml$/.test(word))
    program.error(`error: '${word}' is no origin. Did you mean --config ${word}?`)
  if (!/^[a-z]+$/.test(word)) return
  const { nearest } = await import('../config/keys.js')
  const verbs = program.commands.map((command) => command.name())
  const verb = nearest(word, verbs)
  const hint = verb ? `Did you mean ${verb}?` : 'To run the gate: robotgate http://localhost:3000'
  program.error(`error: unknown command '${word}'. ${hint}`)
}

/** Each verb loads only when it is used, so the quick ones do not wait for Fastify. */
export function createProgram(): Command {
  const program = new Command('robotgate')
  const globals = (): GlobalOptions => program.opts()
  program
    .description("Your robots.txt, enforced: a reverse proxy that makes a site's robots files binding.")
    .usage('<origin> [options]\n       robotgate <command> [options]')
    .version(VERSION)
    .exitOverride()
    .configureHelp({ visibleOptions })
    .configureOutput({ outputError: (text, write) => write(wrapped(text, process.stderr)) })
    .showHelpAfterError('See robotgate --help')
    .helpCommand(true)
    .addHelpText('after', EPILOGUE)
    .argument('[origin]', 'the site to stand in front of: http://, https:// or unix:')
    .option('-c, --config <file>', 'a YAML config file')
    .option('--listen <address>', 'address and port (default: 127.0.0.1:8080)')
    .option('--admin <address>', 'serve the dashboard, metrics and health checks there')
    .option('--preset <name>', 'open, attribution, no-training, no-bulk or no-ai')
    .option('--observe', 'decide and log, but change no response')
    .option('--trust-proxy <list>', 'proxies to believe: CIDRs, loopback, private, cloudflare, fastly')
    .option('--workers <count>', 'how many processes serve requests, or auto')
    .option('--host <name>', "which of the config's sites a command is about")
    .option('--offline', 'fetch no address lists or keys, and ask no DNS server')
    .action(async (origin: string | undefined) => {
      if (origin) await refuseSlip(program, origin)
      const [, extra] = program.args
      if (extra) program.error(`error: unexpected argument '${extra}'`)
      await (await import('./serve.js')).serve(origin, globals())
    })

  program
    .command('demo')
    .description('run a sample site behind the gate, with a few visitors')
    .action(async () => (await import('./demo.js')).demo(globals()))

  program
    .command('explain')
    .description('say what the gate would do with one request, and why')
    .argument('<site>', SITE)
    .argument('<path>', 'the path asked for, with its query')
    .requiredOption('--agent <user-agent>', "a User-Agent, or just a crawler's name")
    .option('--address <ip>', "the client's address")
    .option('--method <method>', 'the request method', 'GET')
    .option('--json', 'print JSON')
    .action(async (site: string, path: string, options: ExplainOptions) =>
      (await import('./explain.js')).explain(site, path, { ...globals(), ...options }),
    )

  program
    .command('report')
    .description('say who crawls the site, from its logs, and what a policy would change')
    .argument('[log...]', 'nginx, Apache, Caddy, Traefik or robotgate logs; - or none: standard input')
    .option('--site <site>', `${SITE}, whose rules to try`)
    .option('--json', 'print JSON')
    .option('--html <file>', 'write one self-contained page with charts')
    .addOption(
      new Option('--suggest', 'print config entries that the log gives reason for').conflicts('json'),
    )
    .addOption(
      new Option('--evidence <crawler>', "print one crawler's requests as CSV").conflicts([
        'suggest',
        'html',
      ]),
    )
    .action(async (logs: string[], options: ReportOptions) =>
      (await import('./report.js')).report(logs, { ...globals(), ...options }),
    )

  program
    .command('lint')
    .description("find the mistakes in a site's robots files")
    .argument('<site>', SITE)
    .option('--ignore <codes>', 'findings to leave out, such as broad-prefix,request-rate')
    .option('--files-only', 'for a URL: read the policy files, but no sitemap or page')
    .option('--json', 'print JSON')
    .action(async (site: string, options: LintOptions) =>
      (await import('./lint.js')).lint(site, { ...globals(), ...options }),
    )

  program
    .command('fetch')
    .description("print a page, if the site's rules let this crawler have it")
    .argument('<url>', 'the page to fetch')
    .requiredOption('--agent <user-agent>', 'a User-Agent that names your crawler')
    .option('--kind <kind>', 'what the page is for, such as ai-training, ai-search or ai-assistant')
    .action(async (url: string, options: FetchOptions) => (await import('./fetch.js')).fetchUrl(url, options))

  program
    .command('generate')
    .description('print the policy of a preset or config as a file to use without the gate')
    .addOption(new Option('--format <format>', 'what to print').choices(FORMATS).default('robots'))
    .option('--site <site>', `${SITE}, whose own rules to keep`)
    .action(async (options: GenerateOptions) =>
      (await import('./generate.js')).generate({ ...globals(), ...options }),
    )

  program
    .command('validate')
    .description('check a config file and report every mistake')
    .argument('[file]', 'default: robotgate.yaml')
    .action(async (file: string | undefined) => (await import('./validate.js')).validate(file, globals()))

  for (const verb of program.commands) verb.showHelpAfterError(`See robotgate ${verb.name()} --help`)

  // After the verbs, which would inherit it: a mistyped verb deserves better than "too many arguments".
  return program.allowExcessArguments()
}
