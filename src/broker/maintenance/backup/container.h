#pragma once

#include "base/result.h"
#include "protocol/maintenance.h"

#include <QDir>
#include <QMap>

struct zip;

namespace cere::maintenance {

/// What a backup says of itself.
struct Manifest {
    qint64 createdAt = 0;
    qint64 schema = 0;
    qint64 memorySchema = 0;
    bool includesConversations = true;
    qint64 conversations = 0;
    qint64 notes = 0;
    qint64 capsules = 0;
    qint64 memories = 0;
    QList<QString> erasures; ///< The forgettings that had been carried out when it was taken.
};

/// Packs `members`, which are paths within `folder`. `file` appears whole or not at all.
Result<void> pack(const QDir& folder, QStringList members, const Manifest& manifest, const QString& file,
                  const OnProgress& onProgress);

/// A backup file: a ZIP with `manifest.json`, and `BLAKE2SUMS` as `b2sum` writes it.
class Container {
public:
    /// Checks everything but the large members' content.
    static Result<Container> open(const QString& file);

    const Manifest& manifest() const { return m_manifest; }
    /// Differs between any two backups.
    const QString& checksum() const { return m_checksum; }
    /// Checks each member on its way to the disk.
    Result<void> unpack(const QDir& folder, const OnProgress& onProgress) const;

private:
    using Sink = std::function<Result<void>(QByteArrayView)>;

    Result<void> readIndex();
    Result<void> readManifest();
    Result<void> read(const QString& member, const Sink& sink) const;
    Result<QByteArray> readSmall(const QString& member) const;
    std::unexpected<Error> refusal(const QString& cause) const;

    QString m_file;
    std::shared_ptr<zip> m_zip;
    QMap<QString, qint64> m_sizes;
    QMap<QString, QByteArray> m_sums;
    Manifest m_manifest;
    QString m_checksum;
};

} // namespace cere::maintenance
