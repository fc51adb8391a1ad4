export type {
  DirectoryReport,
  PluginRegistry,
  PluginRegistryOptions,
  PluginStatus,
  RefusedPlugin,
  SignalOptions,
} from "./api.js";
export { type BuildOptions, type BuildResult, buildPlugin } from "./authoring/build.js";
export { type PluginLanguage, scaffoldPlugin } from "./authoring/scaffold.js";
export { findPluginFolders } from "./directory.js";
export type { PluginErrorCode } from "./errors.js";
export type { EventType, PluginEvent } from "./events.js";
export type {
  Capability,
  ChannelDefinition,
  EventHandler,
  MessageType,
  OutputHandler,
  OutputPayload,
  Plugin,
  PluginCore,
  StageHandler,
  ToolDefinition,
  ToolHandler,
} from "./plugin.js";
export { createPluginRegistry } from "./registry.js";
export type {
  Doc,
  Injection,
  Knowledge,
  MemoryStats,
  Person,
  PluginServices,
  Recall,
  ServiceScope,
  Triple,
} from "./services.js";
export type {
  Stage,
  StageContext,
  StagePatch,
  StageToolCall,
  StageToolResult,
} from "./stages.js";
