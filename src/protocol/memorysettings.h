#pragma once

#include "protocol/settingspec.h"

/// Settings > Knowledge, for memory.
namespace cere::settings {

/// Accepts only an address on this computer.
Result<QString> tidyQdrantAddress(const QString& typed);
Result<QString> tidyNeo4jAddress(const QString& typed);

inline constexpr Setting<bool> memoryEnabled{
    {.key = "memory.enabled",
     .category = "Knowledge",
     .section = "Memory",
     .label = "Remember and recall conversations",
     .help = "Each project has a memory of its own, on this computer. It needs no model. Turning it off "
             "deletes nothing."}};

inline constexpr Setting<bool> memoryCloudRecall{
    {.key = "memory.cloudRecall",
     .category = "Knowledge",
     .section = "Memory",
     .label = "Share recalled memory with agents and cloud models",
     .help = "Otherwise only a local Ollama model gets it. Agents save what they are sent, where forgetting "
             "cannot reach. What you keep local is never shared."}};

inline constexpr Setting<bool> memoryShowsCitations{
    {.key = "memory.showCitations",
     .category = "Knowledge",
     .section = "Memory",
     .label = "Show memory citations in replies",
     .help = "Replies are saved with their citations either way, and none is read aloud."}};

inline constexpr Setting<qint64> memoryRetention{
    {.key = "memory.retentionDays",
     .category = "Knowledge",
     .section = "Memory",
     .label = "Days to keep conversation passages",
     .help = "0 keeps them for good. Notes, imports and passages that accepted facts quote always stay.",
     .max = 36'500}};

inline constexpr Setting<QString> memoryEmbedder{
    {.key = "memory.embeddingModel",
     .category = "Knowledge",
     .section = "Memory's models",
     .label = "Embedding model",
     .help = "Finds passages by meaning, if your Ollama server has it. Cere downloads nothing, and refuses a "
             "cloud model.",
     .placeholder = "None",
     .max = 200},
    "nomic-embed-text"};

inline constexpr Setting<QString> memoryExtractor{
    {.key = "memory.extractionModel",
     .category = "Knowledge",
     .section = "Memory's models",
     .label = "Extraction model",
     .help = "An Ollama model that reads new passages and proposes facts, each with an exact quotation.",
     .placeholder = "None",
     .max = 200}};

inline constexpr Setting<bool> memoryCloudExtraction{
    {.key = "memory.cloudExtraction",
     .category = "Knowledge",
     .section = "Memory's models",
     .label = "Allow a cloud model to extract facts",
     .help = "It is then sent every new passage, except those that you keep local."}};

inline constexpr Setting<bool> memoryCollectsShell{
    {.key = "memory.collectShell",
     .category = "Knowledge",
     .section = "Memory's collectors",
     .label = "Note the shell's folder and Git branch",
     .help = "From the telemetry hooks, when a turn ends. Commands and their output are never kept."}};

inline constexpr Setting<bool> memoryCollectsWindow{
    {.key = "memory.collectWindow",
     .category = "Knowledge",
     .section = "Memory's collectors",
     .label = "Note the active window's folder and Git branch",
     .help = "From the compositor, if that window's program works in the project. Titles are never kept."}};

inline constexpr Setting<QString> memoryQdrant{
    {.key = "memory.qdrantUrl",
     .category = "Knowledge",
     .section = "Memory's projections",
     .label = "Qdrant address",
     .help = "Optional. It gets ids and vectors, never text. Its key comes from CERE_QDRANT_API_KEY.",
     .placeholder = "None",
     .tidy = tidyQdrantAddress}};

inline constexpr Setting<QString> memoryNeo4j{
    {.key = "memory.neo4jUrl",
     .category = "Knowledge",
     .section = "Memory's projections",
     .label = "Neo4j address",
     .help = "Optional. It gets ids and times, never text or names. CERE_NEO4J_AUTH gives user/password.",
     .placeholder = "None",
     .tidy = tidyNeo4jAddress}};

} // namespace cere::settings
