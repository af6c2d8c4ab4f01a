#pragma once

#include "base/async.h"

#include <QJsonValue>

/// The way to `cere-maintenance`. It is a program apart, so that it works when the broker cannot start.
namespace cere::maintenance {

using OnProgress = std::function<void(const QString& step, int percent)>;

/// Runs one job to its end. The program reads `request` and prints a JSON object to a line: any number with a
/// `step` and a `percent`, and then one with the `result` or an `error`.
Task<Result<QJsonValue>> run(const QString& job, const QJsonObject& request = {}, OnProgress onProgress = {});

} // namespace cere::maintenance
