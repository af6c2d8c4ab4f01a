#pragma once

#include <QString>

namespace cere::ui {

/// A reply without its markup, a line for each block.
QString plainWords(const QString& markdown);

/// What a reply says in its own voice: no code, tables, quotations or addresses. A reply that is still
/// arriving may end within any of them.
QString ownWords(const QString& markdown);

} // namespace cere::ui
