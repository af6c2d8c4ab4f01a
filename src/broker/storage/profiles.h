#pragma once

#include "base/result.h"

#include <QStringList>

/// A profile is the part of the state folder that a restore replaces: the two databases and the attachments.
namespace cere::profiles {

/// Where a backup or a restore does its work. What a kill leaves there is removed by `sweepScratch()`.
QString scratchFolder(const QString& state);
/// Whoever uses the scratch folder holds this lock.
QString scratchLock(const QString& state);
void sweepScratch(const QString& state);

QString keptFolder(const QString& state);
/// The names of the profiles that restores have replaced, oldest first.
QStringList kept(const QString& state);

/// Makes the profile in `staged` the present one, and keeps the present one as `keptName`. One rename decides
/// it: before that nothing has changed, and after it `finishSwap()` can always do the rest.
Result<void> swapIn(const QString& state, const QString& staged, const QString& keptName);
/// Does nothing unless a swap was cut short. The caller holds the state folder's lock.
Result<void> finishSwap(const QString& state);

/// Puts a file's content, or a folder's list of names, on the disk.
Result<void> flush(const QString& path);
/// Renames, and puts that on the disk.
Result<void> move(const QString& from, const QString& to);

} // namespace cere::profiles
