---@meta

-- The rest is only in the files under tests/.

---Declares a test, which gets a game of its own.
---@param name string
---@param body fun()
---@overload fun(name: string, options: {scene: string?, seed: integer?}, body: fun())
function test(name, body) end

---@param ticks? integer # By default 1.
function step(ticks) end

---@param seconds number
function wait(seconds) end

---Steps until the condition gives a true value, and returns that.
---@generic T
---@param condition fun(): T
---@param seconds? number # After which the test fails; by default 10.
---@return T
function wait_until(condition, seconds) end

---Holds an action from the next tick on.
---@param action string
---@param value? number|VectorLike # By default 1.
function press(action, value) end

---@param action string
function release(action) end

---Presses an action for one tick, and releases it for another.
---@param action string
---@param value? number|VectorLike
function tap(action, value) end

---Sets a control, such as "key.space", as its device would.
---@param name string
---@param value number
function control(name, value) end

---Moves the mouse to a widget and clicks, which takes two ticks.
---@param widget Entity
function click(widget) end

---@return boolean
function has_quit() end

---Fails the test unless the two match.
---@param actual any
---@param expected any
---@param tolerance? number # For each number in them.
function expect(actual, expected, tolerance) end

---@param body fun()
---@param words? string # That the message must have.
function expect_error(body, words) end

---Fails the test unless the game has logged these words, and excuses the errors that have them.
---@param words string
function expect_log(words) end
