#pragma once

#include <QString>

namespace cere::voice {

/// A phrase as it is worth hearing, on one line: a site for its address, a file for its path, and no
/// citations, hashes or emoji. Nothing is left that any engine takes for markup. Empty if there is nothing to
/// say.
QString speakable(QString phrase);

} // namespace cere::voice
