-- This runs before every script. It makes miniredis's Lua behave as Redis's does, and
-- hides each name that is not listed. Go fills in LISTED, and joins the lines.
local locklab_join, locklab_run, locklab_round = {}
do
  local G, real, format, exact, parse = _G, redis, string.format, tostring, tonumber

  local function lacks(name)
    real.pcall('locklab-lacks', name)
    error(name .. ' is not modelled', 0)
  end

  -- A script that never ends would hang the simulator, as it does Redis.
  local rounds = 0
  function locklab_round()
    rounds = rounds + 1
    if rounds > 10000 then lacks('a Lua loop that has not ended after 10,000 rounds') end
  end

  -- Redis turns a number into text with 14 digits, so a 16-digit token reads 1.76e+15.
  local function text(x)
    if type(x) ~= 'number' then return x end
    return format('%.14g', x)
  end

  -- Go has turned each "a .. b" of the script into "a .. locklab_join .. b".
  setmetatable(locklab_join, {__concat = function(a, b)
    if a == locklab_join then
      locklab_join.right = b
      return a
    end
    return text(a) .. text(b.right)
  end})

  -- In place, so that ('%s'):format(n) gets it too.
  function string.format(pattern, ...)
    local values, i = {...}, 0
    pattern = string.gsub(pattern, '%%([-+ #%d.]*)(.)', function(flags, verb)
      if verb ~= '%' then i = i + 1 end
      if verb == 's' then values[i] = text(values[i]) end
      if verb == 'd' or verb == 'f' then values[i] = values[i] + 0 end
      if verb == 'g' and not string.find(flags, '.', 1, true) then return '%' .. flags .. '.6g' end
    end)
    return format(pattern, unpack(values))
  end

  local function encode(value)
    if type(value) == 'number' then return text(value) end
    if type(value) == 'string' then
      return '"' .. string.gsub(value, '[%c"\\/]', function(c)
        local short = {['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't', ['"'] = '"', ['\\'] = '\\', ['/'] = '/'}
        return '\\' .. (short[c] or format('u%04x', string.byte(c)))
      end) .. '"'
    end
    if type(value) ~= 'table' then return cjson.encode(value) end
    local items = {}
    if #value > 0 then
      for i, item in ipairs(value) do items[i] = encode(item) end
      return '[' .. table.concat(items, ',') .. ']'
    end
    for key, item in pairs(value) do items[#items + 1] = encode(text(key)) .. ':' .. encode(item) end
    return '{' .. table.concat(items, ',') .. '}'
  end

  -- The commands that miniredis lacks, or answers otherwise. Go sends them here too.
  local function run(name, ...)
    local call, args, count = real.pcall, {...}, select('#', ...)
    for i, arg in ipairs(args) do
      if type(arg) == 'number' and arg % 1 ~= 0 then args[i] = format('%.17g', arg) end
    end
    name = string.upper(name)
    if name == 'TTL' then
      local left = call('PTTL', ...)
      return type(left) == 'number' and left > 0 and math.floor((left + 500) / 1000) or left
    elseif name == 'TIME' then
      return call('locklab-time')
    elseif name == 'DELIFEQ' then
      return call('DELEX', args[1], 'IFEQ', args[2])
    elseif name == 'SET' then
      local expected, gets
      for i = #args, 3, -1 do
        if string.upper(args[i]) == 'IFEQ' then
          expected = exact(table.remove(args, i + 1))
          table.remove(args, i)
          count = count - 2
        end
      end
      if expected then
        for i = 3, #args do gets = gets or string.upper(args[i]) == 'GET' end
        local old = call('GET', args[1])
        if old ~= expected then return (gets or type(old) == 'table') and old end
      end
    elseif string.find(' BLPOP BRPOP BLMOVE BRPOPLPUSH BZPOPMIN WAIT SCRIPT EVALSHA ', ' ' .. name .. ' ', 1, true) then
      lacks(name .. ' in a script')
    end
    return call(name, unpack(args, 1, count))
  end

  local ours = {
    tostring = function(x) return exact(text(x)) end,
    tonumber = function(x, base)
      if base then return parse(x, base) end
      return parse(x) or type(x) == 'string' and parse((string.gsub(x, '^(%s*[-+]?%d+)([eE])', '%1.0%2'))) or nil
    end,
    ['redis.pcall'] = run,
    ['redis.call'] = function(...)
      local reply = run(...)
      if type(reply) == 'table' and reply.err then error(reply.err, 0) end
      return reply
    end,
    ['redis.sha1hex'] = function(x) return real.sha1hex(text(x)) end,
    ['cjson.encode'] = encode,
    ['cjson.decode'] = function(x)
      local value, err = cjson.decode(text(x))
      assert(not err, err)
      return value
    end,
    ['table.concat'] = function(items, ...)
      local texts = {}
      for i, item in ipairs(items) do texts[i] = text(item) end
      return table.concat(texts, ...)
    end,
  }

  local function listed(library, prefix)
    local function look_up(name)
      if name == 'server' then name = 'redis' end
      local full = prefix .. name
      if not string.find('LISTED', ' ' .. full .. ' ', 1, true) then lacks(full) end
      local found = ours[full] or library[name]
      if type(found) == 'table' and name ~= 'KEYS' and name ~= 'ARGV' then return listed(found, name .. '.') end
      if library == string and name ~= 'char' then return function(s, ...) return found(text(s), ...) end end
      return found
    end
    local known = {}
    return setmetatable({}, {
      __newindex = function(_, name) error('Attempt to modify a readonly table: ' .. name, 2) end,
      __index = function(_, name)
        known[name] = known[name] or look_up(name)
        return known[name]
      end,
    })
  end

  -- Go has made a function of the script. Its errors are to read as Redis's do.
  function locklab_run(script)
    local ok, reply = pcall(setfenv(script, listed(G, '')))
    if ok or type(reply) == 'table' then return reply end
    if string.find(reply, '^:%d') then return {err = 'ERR user_script' .. reply} end
    return {err = string.find(reply, '^%u+ ') and reply or 'ERR ' .. reply}
  end
end
