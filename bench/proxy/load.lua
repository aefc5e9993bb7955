-- Sends the requests of a file in turn and checks every response.
-- Arguments: the file, the status expected, and the length expected of a 200's body.
local requests, sent, status, length, worker = {}, 0, nil, nil, nil
wrong, example = 0, ""

function setup(thread)
  worker = thread
end

function init(args)
  for request in assert(io.open(args[1], "rb")):read("*a"):gmatch(".-\r\n\r\n") do
    requests[#requests + 1] = request
  end
  status, length = tonumber(args[2]), tonumber(args[3])
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function response(got, _, body)
  body = body or ""
  if got ~= status or (got == 200 and #body ~= length) then
    wrong, example = wrong + 1, string.format("status %d with %d bytes", got, #body)
  end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format('{"requests":%d,"seconds":%f,"p99Ms":%f,"broken":%d,"wrong":%d,"example":"%s"}',
    summary.requests, summary.duration / 1e6, latency:percentile(99) / 1e3,
    errors.connect + errors.read + errors.write + errors.timeout, worker:get("wrong"), worker:get("example")))
end
