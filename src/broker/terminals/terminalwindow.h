#pragma once

#include "base/async.h"
#include "protocol/terminals.h"

/// Finds the window that a linked terminal is in. Nothing is read from it or typed into it.
namespace cere::terminalwindow {

/// The id of its window if that has the focus, and otherwise nothing.
Task<QString> focused(protocol::TerminalOrigin origin);
/// One terminal program may have many windows. Of those, `lastUsed` is preferred.
Task<Result<void>> focus(protocol::TerminalOrigin origin, QString lastUsed);

} // namespace cere::terminalwindow
