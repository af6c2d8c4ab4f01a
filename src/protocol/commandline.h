#pragma once

#include "base/result.h"

#include <QStringList>

namespace cere {

/// Splits a command line as a shell would, with its quotes, `~` and variables, and runs nothing. Pipes,
/// redirections and command substitutions are refused. An error starts with "expected".
Result<QStringList> splitCommandLine(const QString& line);

} // namespace cere
