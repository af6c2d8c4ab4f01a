#pragma once

#include "base/result.h"

#include <QJsonObject>

namespace cere::ui {

/// Whether a `.rig.json` can be posed and its theme read. The error names the first field at fault.
Result<void> checkRig(const QJsonObject& description);

} // namespace cere::ui
