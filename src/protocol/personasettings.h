#pragma once

#include "protocol/settingspec.h"

/// Settings > Personality.
namespace cere::settings {

Result<QString> tidyAssistantName(const QString& typed);
Result<QString> tidyPersonality(const QString& typed);

inline constexpr Setting<QString> assistantName{
    {.key = "assistant.name",
     .category = "Personality",
     .section = "Name and manner",
     .label = "Name",
     .help = "What she is called in her windows and by every model.",
     .placeholder = "Cere",
     .max = 64,
     .tidy = tidyAssistantName}};

inline constexpr Setting<QString> assistantPersonality{
    {.key = "assistant.personality",
     .category = "Personality",
     .section = "Name and manner",
     .label = "Personality",
     .help = "How she talks, from the next turn of every conversation. Leave it empty for a neutral voice.",
     .placeholder = "A neutral voice",
     .max = 4000,
     .tidy = tidyPersonality},
    "You are a rogue with a kind heart and a quick tongue: loyal to the person you work with, merciless to "
    "bad code. Lead with the answer and keep it short. Tease lightly, never when they are struggling, and "
    "say plainly when you are unsure or something failed."};

/// The name to show for the setting's value.
inline QString assistantNameFrom(const QString& chosen) {
    return chosen.isEmpty() ? QString::fromUtf8(assistantName.spec.placeholder) : chosen;
}

} // namespace cere::settings
