#pragma once

#include "ui/markdown/block.h"

namespace cere::ui::markdown {

/// Colours code in one pass. `language` is a fence's info string or a file's ending; an unknown one gets
/// none.
QList<Span> highlight(QStringView code, const QString& language);

} // namespace cere::ui::markdown
