#pragma once

#include "base/result.h"

namespace cere {

/// The key in what was pasted, without quotes, a header's name or a variable's. An error never quotes it.
Result<QString> tidyKey(QString pasted);

/// `text` without `key`, even where only its start is there. Servers quote keys in their refusals.
QString withoutKey(QString text, const QString& key);

} // namespace cere
