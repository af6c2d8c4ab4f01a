#pragma once

#include <QByteArrayList>

/// Paths are bytes here, as the kernel has them.
namespace cere::telemetry {

/// Whether `path` is `folder` or lies under it, by whole components.
bool isWithin(const QByteArray& path, const QByteArray& folder);
/// The longest of `roots` that holds `path`, or nothing.
QByteArray rootOf(const QByteArray& path, const QByteArrayList& roots);
/// An absolute path with its links resolved, as far as it still exists. Empty for a relative one.
QByteArray canonical(const QByteArray& path);
QByteArray childOf(const QByteArray& folder, const QByteArray& name);
/// The part of `path` below `folder`, which holds it.
QByteArray relativeTo(const QByteArray& folder, const QByteArray& path);

/// The content of a regular file of at most `limit` bytes. A link, a pipe or a larger file gives nothing.
QByteArray readSmallFile(const QByteArray& path, qsizetype limit);
/// The branch, or the commit if there is none, of a repository or linked worktree whose top is `root`.
QString gitHead(const QByteArray& root);

} // namespace cere::telemetry
