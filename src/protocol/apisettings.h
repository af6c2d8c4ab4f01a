#pragma once

#include "protocol/settingspec.h"

/// The direct APIs' cards in Settings > Connections.
namespace cere::settings {

/// Each gives the address that the API's paths are added to, with its version.
Result<QString> tidyOpenAiAddress(const QString& typed);
Result<QString> tidyAnthropicAddress(const QString& typed);
Result<QString> tidyGoogleAddress(const QString& typed);

constexpr Setting<QString> apiModel(const char* key, const char* section) {
    return {{.key = key,
             .category = "Connections",
             .section = section,
             .label = "Default model",
             .help = "A model that may cost money is never chosen for you.",
             .placeholder = "Choose in each conversation",
             .max = 200}};
}

inline constexpr auto openAiModel = apiModel("openai.model", "OpenAI API");
inline constexpr auto anthropicModel = apiModel("anthropic.model", "Claude API");
inline constexpr auto googleModel = apiModel("google.model", "Google AI API");
inline constexpr auto compatibleModel = apiModel("compatible.model", "Compatible endpoint");

inline constexpr Setting<QString> openAiUrl{
    {.key = "openai.url",
     .category = "Connections",
     .section = "OpenAI API",
     .label = "Address",
     .help = "For a proxy. If it is empty, OPENAI_BASE_URL gives the address.",
     .placeholder = "https://api.openai.com/v1",
     .tidy = tidyOpenAiAddress}};

inline constexpr Setting<QString> anthropicUrl{
    {.key = "anthropic.url",
     .category = "Connections",
     .section = "Claude API",
     .label = "Address",
     .help = "For a proxy. If it is empty, ANTHROPIC_BASE_URL gives the address.",
     .placeholder = "https://api.anthropic.com/v1",
     .tidy = tidyAnthropicAddress}};

inline constexpr Setting<QString> googleUrl{
    {.key = "google.url",
     .category = "Connections",
     .section = "Google AI API",
     .label = "Address",
     .help = "For a proxy. If it is empty, GOOGLE_GEMINI_BASE_URL gives the address.",
     .placeholder = "https://generativelanguage.googleapis.com/v1beta",
     .tidy = tidyGoogleAddress}};

inline constexpr Setting<QString> compatibleUrl{
    {.key = "compatible.url",
     .category = "Connections",
     .section = "Compatible endpoint",
     .label = "Address",
     .help = "Any server with OpenAI's chat completions, such as llama.cpp, LM Studio, vLLM or OpenRouter.",
     .placeholder = "Such as http://127.0.0.1:1234/v1",
     .tidy = tidyOpenAiAddress}};

inline constexpr Setting<QString> compatibleLabel{{.key = "compatible.label",
                                                   .category = "Connections",
                                                   .section = "Compatible endpoint",
                                                   .label = "Label",
                                                   .help = "Its name in Cere's lists.",
                                                   .placeholder = "Compatible endpoint",
                                                   .max = 40}};

inline constexpr Setting<bool> compatibleNeedsKey{
    {.key = "compatible.needsKey",
     .category = "Connections",
     .section = "Compatible endpoint",
     .label = "Needs a key",
     .help = "A server on your own computer usually needs none. If this is off, no key is sent."},
    true};

inline constexpr Setting<bool> compatibleStreams{
    {.key = "compatible.streams",
     .category = "Connections",
     .section = "Compatible endpoint",
     .label = "Streams replies",
     .help = "If this is off, each reply is asked for in one piece."},
    true};

inline constexpr Setting<bool> compatibleTools{
    {.key = "compatible.tools",
     .category = "Connections",
     .section = "Compatible endpoint",
     .label = "Calls tools",
     .help = "Cere's tools are offered only if this is on. Cere does not check it."}};

inline constexpr Setting<bool> compatibleImages{{.key = "compatible.images",
                                                 .category = "Connections",
                                                 .section = "Compatible endpoint",
                                                 .label = "Takes images",
                                                 .help = "Images are sent only if this is on."}};

inline constexpr Setting<bool> compatibleUsage{
    {.key = "compatible.usage",
     .category = "Connections",
     .section = "Compatible endpoint",
     .label = "Reports token usage",
     .help = "Asks for a count at the end of each streamed reply."}};

inline constexpr Setting<qint64> compatibleContext{
    {.key = "compatible.contextTokens",
     .category = "Connections",
     .section = "Compatible endpoint",
     .label = "Context size in tokens",
     .help = "The size that the server really runs with. 0 takes it from the list of models, or else 32,768.",
     .max = 16'777'216}};

inline constexpr Setting<qint64> compatibleOutput{{.key = "compatible.outputTokens",
                                                   .category = "Connections",
                                                   .section = "Compatible endpoint",
                                                   .label = "Longest reply in tokens",
                                                   .help = "0 leaves it to the server.",
                                                   .max = 16'777'216}};

} // namespace cere::settings
