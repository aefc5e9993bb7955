-- Every request has an address, a User-Agent, and a path that no other has had, and every other one a host.
-- Argument: the number to count from. The last line printed gives the requests and the failures.
local number = 0
local agents = {
  "Mozilla/5.0 (Linux; Android 14; SM-%d) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36",
  "Mozilla/5.0 (compatible; Flood%dBot/1.0; +https://crawler.example/about)",
  "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.%d; +https://openai.com/gptbot)",
  "client-%d/1.0",
}

function init(args)
  number = tonumber(args[1])
end

function request()
  number = number + 1
  return wrk.format("GET", "/page/" .. number, {
    ["Host"] = number % 2 == 0 and "example.org" or ("host" .. number .. ".example"),
    ["User-Agent"] = string.format(agents[math.floor(number / 2) % #agents + 1], number),
    ["X-Forwarded-For"] = string.format("2001:db8:%x:%x::1", math.floor(number / 65536), number % 65536),
  })
end

function done(summary)
  local errors = summary.errors
  print(summary.requests .. " " .. (errors.connect + errors.read + errors.write + errors.timeout))
end
