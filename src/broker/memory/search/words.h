#pragma once

#include <functional>
#include <string_view>

namespace cere::memory {

struct Word {
    std::string_view text; ///< In lower case and without accents. It lasts only for the call.
    bool isName = false;   ///< It was capitalised in the middle of a sentence.
    bool isCompound = false;
};

/// Cuts UTF-8 text into the words that it can be found by.
///
/// An identifier gives its parts and then itself, so `max_retries` and `maxRetries` both give "max",
/// "retries" and "maxretries". A path, a version or a qualified name also gives each pair of adjacent
/// segments, so any tail of it matches. Scripts that are written without spaces give overlapping pairs of
/// characters.
void forEachWord(std::string_view text, const std::function<void(const Word&)>& take);

} // namespace cere::memory
