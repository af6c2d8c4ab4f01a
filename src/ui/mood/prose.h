#pragma once

#include <QString>

namespace cere::ui::tone {

/// What a reply says in its own voice: no code, tables, quotations or addresses. A reply that is still
/// arriving may end within any of them.
QString ownWords(const QString& markdown);

} // namespace cere::ui::tone
