#pragma once

#include "base/result.h"

#include <QList>

/// Which avatars there are. Nothing here decodes any art.
namespace cere::avatars {

inline constexpr auto defaultId = "cere"_L1;

enum class Origin { BuiltIn, Own, Codex };

struct Entry {
    QString id; ///< `jade`, `own:NAME` or `codex:NAME`.
    QString name;
    Origin origin = Origin::BuiltIn;
    QString folder; ///< A resource folder, for a built-in one.
};

/// Cere, the rest of the cast, the user's own, and the pets in Codex's folder.
QList<Entry> list();
/// By id or by name, in any case. An exact built-in id is found without reading the disk.
Result<Entry> find(const QString& typed);

/// Where added avatars are kept, each in a folder of its own.
QString ownFolder();
/// The id that an avatar gets when it is added under `name`.
QString ownId(const QString& name);
/// The folder for an id from `ownId()`.
QString ownFolder(const QString& id);

/// Deletes an added avatar's folder.
Result<void> remove(const Entry& entry);

/// A copy of the setting, so that the pet can appear before the broker answers.
QString remembered();
void remember(const QString& id);

} // namespace cere::avatars
