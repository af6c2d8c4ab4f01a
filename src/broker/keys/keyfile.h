#pragma once

#include "base/result.h"

#include <QMap>

#include <optional>

/// The saved keys on disk: one JSON object, which only its owner can read.
namespace cere::keyfile {

struct Entry {
    QString origin;
    QString key;

    bool operator==(const Entry&) const = default;
};

/// By provider.
using Entries = QMap<QString, Entry>;

/// A file that is not there is empty.
Result<Entries> read(const QString& path);
/// Replaces or removes one entry, all at once or not at all. Gives the file's new content.
Result<Entries> change(const QString& path, const QString& provider, const std::optional<Entry>& entry);

} // namespace cere::keyfile
