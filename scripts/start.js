// `npm start` runs the demo, unless arguments or variables say what to serve.
const { ROBOTGATE_ORIGIN, ROBOTGATE_CONFIG } = process.env
if (process.argv.length === 2 && !ROBOTGATE_ORIGIN && !ROBOTGATE_CONFIG) process.argv.push('demo')
await import('../dist/cli/main.js')
