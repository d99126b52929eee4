-- This is put around every script that runs on a user's server. The script sees
-- its keys as it named them, and each command that it calls gets the prefix.
local locklab_refused
local redis = (function()
  local real, prefix, spans = redis, table.remove(ARGV), {SPANS}
  local declared = {}
  for i, key in ipairs(KEYS) do
    KEYS[i] = string.sub(key, #prefix + 1)
    declared[key] = true
  end

  local function confined(call)
    return function(...)
      local args, count = {...}, select('#', ...)
      args[1] = string.upper(tostring(args[1]))
      if args[1] == 'SELECT' then return {ok = 'OK'} end -- as outside a script, the run keeps its database
      local span = spans[args[1]]
      if not span then
        locklab_refused = 'LOCKLAB-REFUSED ' .. args[1]
        error(locklab_refused, 0)
      end
      local last = span[2] < 0 and count + span[2] or math.min(span[2], count - 1)
      for i = span[1] + 1, last + 1, span[3] do
        local name = args[i]
        args[i] = prefix .. name
        -- A key that the script has built for itself must be found again, to be removed.
        if not declared[args[i]] and not string.find(args[1], 'PUBLISH') then
          real.pcall('hset', string.sub(prefix, 1, -2), name, '')
        end
      end
      return call(unpack(args, 1, count))
    end
  end

  local own = {}
  for name, value in pairs(real) do own[name] = value end
  own.call, own.pcall = confined(real.call), confined(real.pcall)
  return own
end)()

-- These are the other ways to the real table.
local server, _G, getfenv, load, loadstring = redis

local result = (function(...) BODY end)()
if locklab_refused then error(locklab_refused, 0) end -- the script has caught the error
return result
