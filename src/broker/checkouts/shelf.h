#pragma once

#include "protocol/checkouts.h"

/// A shelf is the folder of one conversation's steps. Everything here blocks.
namespace cere::checkouts {

/// `busy` says that some conversation is working in the folder now.
Result<protocol::Changes> review(const QString& shelf, std::optional<qint64> number, bool busy);
/// Gives the new step.
Result<protocol::Changes> undo(const QString& shelf, const protocol::UndoParams& params, bool busy);
/// Deletes the oldest steps of all shelves in `store` until the rest fit. The latest of a `spared` one stays.
void prune(const QString& store, qint64 byteLimit, const QStringList& spared);

} // namespace cere::checkouts
