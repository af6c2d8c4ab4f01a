#pragma once

#include <QString>

namespace cere::telemetry {

/// `text` without terminal escapes and invisible characters, and with secrets in known forms replaced.
QString redacted(QString text);

} // namespace cere::telemetry
