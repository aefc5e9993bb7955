import { send } from './http.js'

/** Sends `count` requests, a few at a time, to each URL in turn. Resolves to how many got 200. */
export async function admittedOf(count, urls, path, how) {
  let sent = 0
  let admitted = 0
  const lane = async () => {
    while (sent < count) {
      const { status } = await send(urls[sent++ % urls.length], path, how)
      if (status === 200) admitted++
    }
  }
  await Promise.all(Array.from({ length: 4 }, lane))
  return admitted
}

/** Keeps requests going while `action` runs. Resolves to every distinct status or error that they met. */
export async function outcomesDuring(request, action) {
  const outcomes = new Set()
  let going = true
  let sent = 0
  const lane = async () => {
    while (going)
      outcomes.add(
        await request(sent++).then(
          ({ status }) => status,
          ({ code }) => code,
        ),
      )
  }
  const lanes = [lane(), lane()]
  try {
    await action()
  } finally {
    going = false
    await Promise.all(lanes)
  }
  return [...outcomes]
}
