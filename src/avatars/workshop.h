#pragma once

#include "base/async.h"

/// Jobs for `cere-avatar`. It runs apart, so the command line needs no GUI and a stranger's file meets its
/// first decoder outside the pet's process.
namespace cere::avatars {

struct Report {
    QString id;
    QString name;
    /// What an avatar that can be drawn still does badly.
    QStringList flaws;
};

/// What a client with no decoder needs to resemble an avatar.
struct Look {
    static constexpr int pixels = 320;

    QVariantMap colors;  ///< `#rrggbb` by role.
    QByteArray portrait; ///< A PNG.
};

Task<Result<Look>> lookOf(QString id);
/// `what` is an id, a name, a folder or a ZIP file. `sheet` may name an image to write.
Task<Result<Report>> check(QString what, QString sheet = {});
/// Copies a folder's or a ZIP file's avatar into the user's own.
Task<Result<Report>> add(QString path, bool replace);
/// Writes an image of the whole cast.
Task<Result<Report>> drawCast(QString sheet);

} // namespace cere::avatars
