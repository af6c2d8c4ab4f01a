#pragma once

#include "ui/mood/mood.h"

#include <QString>

/// A guess at how a text sounds, from its English phrases. It does not know sarcasm, or whether work
/// succeeded.
namespace cere::ui::tone {

inline constexpr qsizetype longestReply = 12'000;

/// Code and quotations are left out. A reply that is ambiguous, not in English or too long is neutral.
Mood ofReply(const QString& markdown);

/// `Tender` if the user's message opens by saying that they are having a hard time.
Mood ofRequest(const QString& text);

} // namespace cere::ui::tone
