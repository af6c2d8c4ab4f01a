#pragma once

#include "base/result.h"

namespace cere::ui {

/// `svg` with only its shapes, groups and gradients. An editor's own notes are dropped. Anything else is
/// refused, since it could read a file, run for ever, or draw differently from one Qt to the next.
Result<QByteArray> plainSvg(const QByteArray& svg);

} // namespace cere::ui
