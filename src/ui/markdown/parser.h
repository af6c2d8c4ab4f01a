#pragma once

#include "ui/markdown/block.h"

namespace cere::ui::markdown {

/// CommonMark with GitHub's extensions. HTML stays text, and a line break in a paragraph is kept.
QList<Block> parse(QStringView text);

} // namespace cere::ui::markdown
