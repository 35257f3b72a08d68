---@meta

---@class Library.log
log = {}

---@param ... any
function log.trace(...) end

---@param ... any
function log.debug(...) end

---@param ... any
function log.info(...) end

---@param ... any
function log.warn(...) end

---@param ... any
function log.error(...) end
