import { Instance, type Serving } from './instance.js'
import { configSources, type GlobalOptions } from './options.js'
import { say, warn } from './output.js'
import { Service } from './service.js'
import { WorkerPool } from './workers/pool.js'

export async function serve(origin: string | undefined, options: GlobalOptions): Promise<void> {
  await new Service<Serving>(configSources(options, origin), (config) =>
    config.workers > 1 ? new WorkerPool(config) : new Instance(config, { say, warn }),
  ).start()
}
