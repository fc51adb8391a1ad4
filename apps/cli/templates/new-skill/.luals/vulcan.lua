---@meta vulcan
-- Describes `vulcan` to the Lua language server. It is never run, and is left out of releases.
-- Every call blocks until it is done, and raises on failure unless it says otherwise.

vulcan = {}

---Runs another tool and returns what its handler returns. Needs the `call` permission.
---@param name string The canonical name.
---@param args table
---@return any ...
function vulcan.call(name, args) end

---@class vulcan.ClientInfo
---@field kind string?
---@field name string?
---@field version string?

---@class vulcan.Request
---@field transport_name string?
---@field session_id string?
---@field request_id string?
---@field client_name string?
---@field client_info vulcan.ClientInfo?
---@field client_capabilities table?

---@alias vulcan.Budget { bytes: integer, lines: integer }

---Set during a call, and empty while an entry file's top level runs.
---@class vulcan.context
---@field request vulcan.Request
---@field client_info vulcan.ClientInfo?
---@field client_capabilities table
---@field client_budget { tool_result: vulcan.Budget?, file_read: vulcan.Budget? }
---@field tool_config table
---@field host_result { enabled: boolean, allowed_kinds: string[], max_payload_bytes: integer? }
---@field skill_dir string
---@field entry_dir string
---@field entry_file string
vulcan.context = {}

---Where the items of dependencies.yaml are installed.
---@class vulcan.deps
---@field tools_path string
---@field lua_path string
---@field ffi_path string
vulcan.deps = {}

---@class vulcan.runtime
---@field temp_dir string?
---@field resources_dir string?
vulcan.runtime = {}

---What a handler may return second, to say how a host should shorten a large result.
---@class vulcan.runtime.overflow_type
---@field truncate "truncate"
---@field page "page"
vulcan.runtime.overflow_type = {}

---@class vulcan.runtime.internal
---@field tool_name string
---@field skill_name string
---@field entry_name string
---@field root_name string
---@field luaexec_active boolean
---@field luaexec_caller_tool_name string?
vulcan.runtime.internal = {}

---@param level "info"|"warn"|"error"|string
---@param message string
function vulcan.runtime.log(level, message) end

---@return string
function vulcan.runtime.cwd() end

vulcan.runtime.lua = {}

---Runs code in another VM, with this skill's permissions.
---@param input { code: string?, file: string?, args: table?, task: string?, timeout_ms: integer? }
---@return string report Markdown, also for an error in the code.
function vulcan.runtime.lua.exec(input) end

---Manages other skills, if the host allows it. Needs the permission `host: [skills]`.
---@class vulcan.runtime.skills
---@field enabled boolean
vulcan.runtime.skills = {}

---@return { enabled: boolean, callback_registered: boolean, mode: string, message: string }
function vulcan.runtime.skills.status() end

---@return { default: string?, writable: boolean, labels: string[], layers: table[] }
function vulcan.runtime.skills.layers() end

---@param input table
---@return any
function vulcan.runtime.skills.install(input) end

---@param input table
---@return any
function vulcan.runtime.skills.update(input) end

---@param input table
---@return any
function vulcan.runtime.skills.uninstall(input) end

---@param input table
---@return any
function vulcan.runtime.skills.enable(input) end

---@param input table
---@return any
function vulcan.runtime.skills.disable(input) end

---This skill's stored settings.
vulcan.config = {}

---@param key string
---@return string?
function vulcan.config.get(key) end

---@param key string
---@return boolean
function vulcan.config.has(key) end

---@param key string
---@param value string
---@return true
function vulcan.config.set(key, value) end

---@param key string
---@return boolean existed
function vulcan.config.delete(key) end

---@return table<string, string>
function vulcan.config.list() end

---Short-lived values in memory, private to one entry.
vulcan.cache = {}

---@param value any Copied through JSON.
---@param ttl_sec integer?
---@return string id
function vulcan.cache.put(value, ttl_sec) end

---@param id string
---@return any
function vulcan.cache.get(id) end

---@param id string
---@return boolean existed
function vulcan.cache.delete(id) end

---Paths outside the skill's own folders need the `read` or `write` permission.
vulcan.fs = {}

---@class vulcan.Stat
---@field kind "file"|"dir"|"symlink"|"other"
---@field is_file boolean
---@field is_dir boolean
---@field is_symlink boolean
---@field readonly boolean
---@field size integer?
---@field modified_unix_ms integer

---@param dir string
---@return string[] names
function vulcan.fs.list(dir) end

---@param path string
---@return string text Must be UTF-8.
function vulcan.fs.read(path) end

---@param path string
---@param content string
function vulcan.fs.write(path, content) end

---@param path string
---@return boolean
function vulcan.fs.exists(path) end

---@param path string
---@return boolean
function vulcan.fs.is_dir(path) end

---@param path string
---@return vulcan.Stat?
function vulcan.fs.stat(path) end

---@param path string
---@return string base64
function vulcan.fs.read_bytes(path) end

---@param path string
---@param base64 string
---@return true
function vulcan.fs.write_bytes(path, base64) end

---@param path string
---@param options { recursive: boolean? }?
---@return boolean created
function vulcan.fs.mkdir(path, options) end

---@param path string
---@param options { recursive: boolean? }?
---@return boolean existed
function vulcan.fs.remove(path, options) end

---@param old string
---@param new string
---@return true
function vulcan.fs.rename(old, new) end

---@param source string
---@param destination string
---@param options { overwrite: boolean? }?
---@return boolean copied
function vulcan.fs.copy(source, destination, options) end

---Works on the text of paths, and never looks at the disk.
vulcan.path = {}

---An absolute part discards what came before it.
---@param part string
---@param ... string
---@return string
function vulcan.path.join(part, ...) end

---@param path string
---@return string
function vulcan.path.dirname(path) end

---@param path string
---@return string
function vulcan.path.basename(path) end

---@param path string
---@return string
function vulcan.path.stem(path) end

---@param path string
---@return string
function vulcan.path.extname(path) end

---@param path string
---@return string
function vulcan.path.normalize(path) end

---@param path string
---@return boolean
function vulcan.path.is_abs(path) end

vulcan.os = {}

---@return { os: "linux"|"macos"|"windows", arch: string }
function vulcan.os.info() end

vulcan.json = {}

---@param value any
---@return string json Compact, with sorted keys.
function vulcan.json.encode(value) end

---@param text string
---@return any
function vulcan.json.decode(text) end

---@alias vulcan.Encoding "utf-8"|"system"|"oem"|"gbk"|"gb18030"|"latin1"|"base64"|string

---@class vulcan.ProcessOptions
---@field program string?
---@field args (string|number|boolean)[]?
---@field cwd string?
---@field encoding vulcan.Encoding?
---@field stdin_encoding vulcan.Encoding?
---@field stdout_encoding vulcan.Encoding?
---@field stderr_encoding vulcan.Encoding?

---@class vulcan.ExecSpec: vulcan.ProcessOptions
---@field command string? For a shell, in place of `program`.
---@field shell boolean|string?
---@field env table<string, string|number|boolean>?
---@field stdin string?
---@field timeout_ms integer?

---@class vulcan.SessionSpec: vulcan.ProcessOptions
---@field buffer_limit_bytes integer?

---@class vulcan.ProcessOutput
---@field stdout string
---@field stderr string
---@field timed_out boolean
---@field stdout_encoding string
---@field stderr_encoding string
---@field stdout_lossy boolean
---@field stderr_lossy boolean
---@field stdout_base64 string?
---@field stderr_base64 string?

---@class vulcan.ExecResult: vulcan.ProcessOutput
---@field ok boolean
---@field success boolean
---@field code integer?
---@field error string?

---@class vulcan.SessionOutput: vulcan.ProcessOutput
---@field stdout_dropped_bytes integer What a full buffer lost.
---@field stderr_dropped_bytes integer What a full buffer lost.

---@alias vulcan.SessionStatus { running: boolean, exited: boolean, success: boolean?, code: integer? }

---@class vulcan.Session
---@field write fun(self: vulcan.Session, ...: string|number|boolean): true
---@field read fun(self: vulcan.Session, options?: { timeout_ms: integer?, max_bytes: integer?, until_text: string? }): vulcan.SessionOutput
---@field status fun(self: vulcan.Session): vulcan.SessionStatus
---@field close fun(self: vulcan.Session, options?: { timeout_ms: integer? }): vulcan.SessionStatus
---@field kill fun(self: vulcan.Session): true

---Needs the `run` permission; a shell needs `run: ["*"]`.
vulcan.process = {}

---A program that fails or cannot start is a result, and does not raise.
---@param spec string|vulcan.ExecSpec
---@return vulcan.ExecResult
function vulcan.process.exec(spec) end

---@param program string
---@return string? path
function vulcan.process.which(program) end

---@return { default: string, shells: string[] }
function vulcan.process.launchers() end

vulcan.process.session = {}

---@param spec vulcan.SessionSpec
---@return vulcan.Session
function vulcan.process.session.open(spec) end

---@alias vulcan.IoOptions vulcan.Encoding|{ encoding: vulcan.Encoding?, timeout_ms: integer? }

---@class vulcan.File
---@field read fun(self: vulcan.File, ...: "l"|"*l"|"a"|"*a"|integer): string?
---@field write fun(self: vulcan.File, ...: string|number|boolean): true
---@field seek fun(self: vulcan.File, whence?: "set"|"cur"|"end", offset?: integer): integer
---@field lines fun(self: vulcan.File): fun(): string?
---@field flush fun(self: vulcan.File): true
---@field setvbuf fun(self: vulcan.File): true
---@field close fun(self: vulcan.File): boolean

---Files in any text encoding. Lua always holds UTF-8.
vulcan.io = {}

---@param path string
---@param options vulcan.IoOptions?
---@return string
function vulcan.io.read_text(path, options) end

---@param path string
---@param text string
---@param options vulcan.IoOptions?
---@return true
function vulcan.io.write_text(path, text, options) end

---@param path string
---@param text string
---@param options vulcan.IoOptions?
---@return true
function vulcan.io.append_text(path, text, options) end

---@param path string
---@param mode string? `r`, `w` or `a`, with an optional `+` and `b`.
---@param options vulcan.IoOptions?
---@return vulcan.File
function vulcan.io.open(path, mode, options) end

---@param path string
---@param options vulcan.IoOptions?
---@return fun(): string?
function vulcan.io.lines(path, options) end

---Runs a shell command to its end, and returns its output to read.
---@param command string
---@param mode "r"|"rb"|vulcan.IoOptions?
---@param options vulcan.IoOptions?
---@return vulcan.File
function vulcan.io.popen(command, mode, options) end

---@return vulcan.File
function vulcan.io.tmpfile() end

---The host's own tools. Needs the permission `host: [tools]`.
vulcan.host = {}

---@return table
function vulcan.host.list() end

---@param name string
---@return boolean
function vulcan.host.has(name) end

---@param name string
---@return boolean
function vulcan.host.has_tool(name) end

---@param name string
---@param args table
---@return table result A failure is `{ ok = false, error = { code, message } }`.
function vulcan.host.call(name, args) end

---@class vulcan.ModelError
---@field code "invalid_argument"|"model_unavailable"|"provider_error"|"timeout"|"budget_exceeded"|"internal_error"
---@field message string
---@field provider_message string?
---@field provider_code string?
---@field provider_status integer?

---@class vulcan.ModelResult
---@field ok boolean
---@field vector number[]? From `embed`.
---@field dimensions integer? From `embed`.
---@field assistant string? From `llm`.
---@field usage { input_tokens: integer?, output_tokens: integer? }?
---@field error vulcan.ModelError?

---The host's models. Needs the permission `host: [models]`. A failure is a result.
vulcan.models = {}

---@return { ok: true, capabilities: { embed: boolean, llm: boolean } }
function vulcan.models.status() end

---@param capability "embed"|"llm"
---@return boolean
function vulcan.models.has(capability) end

---@param text string
---@return vulcan.ModelResult
function vulcan.models.embed(text) end

---@param system string
---@param user string
---@return vulcan.ModelResult
function vulcan.models.llm(system, user) end

---@alias vulcan.SqlValue string|number|boolean|{ kind: "null"|"bool"|"int64"|"float64"|"string"|"bytes", value: any, base64: string? }
---@alias vulcan.Sql { sql: string, params: vulcan.SqlValue[]?, params_json: string? }
---@alias vulcan.SqlChanges { success: true, message: string, rows_changed: integer, last_insert_rowid: integer, statements_executed: integer }
---@alias vulcan.Tokenizer "none"|"jieba"

---The skill's own SQLite database. Needs `sqlite: { enable: true }` in skill.yaml.
---@class vulcan.sqlite
---@field enabled boolean
vulcan.sqlite = {}

---@return table
function vulcan.sqlite.status() end

---@return table
function vulcan.sqlite.info() end

---Runs many statements without parameters, or one with them.
---@param input vulcan.Sql
---@return vulcan.SqlChanges
function vulcan.sqlite.execute_script(input) end

---Runs one statement for each item, in one transaction.
---@param input { sql: string, items: vulcan.SqlValue[][] }
---@return vulcan.SqlChanges
function vulcan.sqlite.execute_batch(input) end

---@param input vulcan.Sql
---@return { success: true, row_count: integer, rows: table[], json_data: string }
function vulcan.sqlite.query_json(input) end

---Starts a query whose rows come as chunks of an Arrow stream.
---@param input { sql: string, params: vulcan.SqlValue[]?, chunk_bytes: integer? }
---@return { success: true, stream_id: integer }
function vulcan.sqlite.query_stream(input) end

---@param input { stream_id: integer }
---@return { success: true, row_count: integer, chunk_count: integer, total_bytes: integer }
function vulcan.sqlite.query_stream_wait_metrics(input) end

---@param input { stream_id: integer, index: integer } The index counts from 0.
---@return { success: true, byte_count: integer, chunk_base64: string }
function vulcan.sqlite.query_stream_chunk(input) end

---@param input { stream_id: integer }
---@return { success: true, message: string }
function vulcan.sqlite.query_stream_close(input) end

---@param input { text: string, tokenizer_mode: vulcan.Tokenizer?, search_mode: boolean? }
---@return { success: true, normalized_text: string, tokens: string[], fts_query: string }
function vulcan.sqlite.tokenize_text(input) end

---@param input { word: string, weight: integer? }
---@return { success: true, affected_rows: integer }
function vulcan.sqlite.upsert_custom_word(input) end

---@param input { word: string }
---@return { success: true, affected_rows: integer }
function vulcan.sqlite.remove_custom_word(input) end

---@return { success: true, total: integer, words: { word: string, weight: integer }[] }
function vulcan.sqlite.list_custom_words() end

---@param input { index_name: string, tokenizer_mode: vulcan.Tokenizer? }
---@return { success: true, index_name: string, tokenizer_mode: vulcan.Tokenizer }
function vulcan.sqlite.ensure_fts_index(input) end

---@param input { index_name: string, tokenizer_mode: vulcan.Tokenizer? }
---@return { success: true, reindexed_rows: integer }
function vulcan.sqlite.rebuild_fts_index(input) end

---@param input { index_name: string, id: string, file_path: string, title: string?, content: string?, tokenizer_mode: vulcan.Tokenizer? }
---@return { success: true, affected_rows: integer }
function vulcan.sqlite.upsert_fts_document(input) end

---@param input { index_name: string, id: string }
---@return { success: true, affected_rows: integer }
function vulcan.sqlite.delete_fts_document(input) end

---@class vulcan.Hit
---@field id string
---@field file_path string
---@field title string
---@field title_highlight string
---@field content_snippet string
---@field score number
---@field raw_score number
---@field rank integer

---@param input { index_name: string, query: string, limit: integer?, offset: integer?, tokenizer_mode: vulcan.Tokenizer? }
---@return { success: true, total: integer, hits: vulcan.Hit[] }
function vulcan.sqlite.search_fts(input) end

---@class vulcan.Column
---@field name string
---@field column_type "string"|"bool"|"int32"|"int64"|"uint32"|"uint64"|"float32"|"float64"|"vector_float32"
---@field vector_dim integer?
---@field nullable boolean?

---The skill's own vector database. Needs `lancedb: { enable: true }` in skill.yaml.
---@class vulcan.lancedb
---@field enabled boolean
vulcan.lancedb = {}

---@return table
function vulcan.lancedb.status() end

---@return table
function vulcan.lancedb.info() end

---@param input { table_name: string, columns: vulcan.Column[], overwrite_if_exists: boolean? }
---@return { message: string }
function vulcan.lancedb.create_table(input) end

---@param input { table_name: string, rows: table[]?, data: string?, input_format: "json"|"arrow"?, key_columns: string[]? }
---@return { version: integer, input_rows: integer, inserted_rows: integer, updated_rows: integer }
function vulcan.lancedb.vector_upsert(input) end

---@param input { table_name: string, vector: number[], limit: integer?, filter: string?, vector_column: string?, output_format: "json"|"arrow"? }
---@return { format: string, rows: integer, data_json: table[]?, data: string? }
function vulcan.lancedb.vector_search(input) end

---@param input { table_name: string, condition: string }
---@return { version: integer, deleted_rows: integer }
function vulcan.lancedb.delete(input) end

---@param input { table_name: string }
---@return { message: string }
function vulcan.lancedb.drop_table(input) end
