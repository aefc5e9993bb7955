import { createHash } from 'node:crypto'
import { isIP } from 'node:net'
import { Redis } from 'iovalkey'
import type { Claim, Ledger, Settlement } from './ledger.js'
import { type Budget, creditOf, intervalOf } from './pacer.js'

/** MemoryLedger's `settle`, on the server's clock. For each claim it returns granted, then the debts in µs. */
const SETTLE = `
local time = redis.call('TIME')
local now = time[1] * 1000 + time[2] / 1000
local key, settlements = 0, {}
for _, claim in ipairs(cjson.decode(ARGV[1])) do
  local admitted, settlement = claim[1], { 1 }
  for i = 2, #claim do
    settlement[i] = math.max(0, (tonumber(redis.call('GET', KEYS[key + i - 1])) or now) - now)
    if admitted == 0 and settlement[i] > claim[i][2] then settlement[1] = 0 end
  end
  for i = 2, #claim do
    key = key + 1
    local debt = settlement[i] + settlement[1] * math.max(1, admitted) * claim[i][1]
    if settlement[1] == 1 then
      redis.call('SET', KEYS[key], string.format('%.3f', now + debt), 'PX', string.format('%d', debt + 1))
    end
    settlement[i] = debt * 1000
  end
  settlements[#settlements + 1] = settlement
end
return settlements`

const RECONNECT_MS = 500
const CONNECT_TIMEOUT_MS = 3000

/** Hashed, since keys hold addresses. A changed rate starts a new budget. */
const keyOf = ({ key, limit }: Budget): string =>
  `robotgate:1:${createHash('sha256')
    .update(`${intervalOf(limit)} ${key}`, 'utf16le')
    .digest('base64url')
    .slice(0, 22)}`

/** Accounts in Redis or Valkey. A key expires when its budget is whole, so the server holds nothing for long. */
export class RedisLedger implements Ledger {
  private readonly client: Redis
  private readonly firstAttempt: Promise<unknown>
  private lastError: Error | undefined

  constructor(url: string) {
    const { protocol, hostname } = new URL(url)
    this.client = new Redis(url, {
      ...(protocol === 'rediss:' && {
        tls: isIP(hostname.replace(/^\[|\]$/g, '')) ? {} : { servername: hostname },
      }),
      lazyConnect: true,
      // A count is worth nothing late.
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      connectTimeout: CONNECT_TIMEOUT_MS,
      retryStrategy: () => RECONNECT_MS,
    })
    this.client.on('error', (error: Error) => {
      this.lastError = error
    })
    this.firstAttempt = this.client.connect().catch(() => {})
  }

  async settle(claims: readonly Claim[]): Promise<Settlement[]> {
    await this.firstAttempt
    if (this.client.status !== 'ready') throw this.lastError ?? new Error('not connected')
    const keys = claims.flatMap(({ budgets }) => budgets.map(keyOf))
    const terms = claims.map(({ budgets, admitted }) => [
      admitted,
      ...budgets.map(({ limit }) => [intervalOf(limit), creditOf(limit)]),
    ])
    const replies = (await this.client.eval(
      SETTLE,
      keys.length,
      ...keys,
      JSON.stringify(terms),
    )) as number[][]
    return replies.map(([granted, ...debts]) => ({
      granted: granted === 1,
      debtsMs: debts.map((debt) => debt / 1000),
    }))
  }

  /** A connection to a machine that has vanished would otherwise be kept for many minutes. */
  stalled(): void {
    if (this.client.status === 'ready') this.client.stream.destroy()
  }

  close(): void {
    this.client.disconnect()
  }
}
