#pragma once

#include "base/result.h"

#include <QJsonObject>

/// An avatar's two files, its manifest and its art, read from wherever a user keeps them.
namespace cere::avatars {

inline constexpr qint64 mebibyte = 1 << 20;

/// A refusal of something in an avatar's files.
inline std::unexpected<Error> refuse(QString reason) {
    return fail(ErrorCode::InvalidParams, std::move(reason));
}
std::unexpected<Error> refuseAsTooLarge(const QString& name, qint64 limit);

/// `path` with plain slashes and no `.` steps, unless it is absolute or has a `..` step.
Result<QString> containedPath(const QString& path);

/// A folder, or one inside an archive.
class Files {
public:
    Files() = default;
    Q_DISABLE_COPY_MOVE(Files)
    virtual ~Files() = default;

    virtual QString name() const = 0;
    /// Of the files that lie directly in it.
    virtual QStringList names() const = 0;
    /// `path` comes from `containedPath()`.
    virtual Result<QByteArray> read(const QString& path, qint64 limit) const = 0;
};

/// Follows no link that leaves it.
class Folder : public Files {
public:
    explicit Folder(const QString& path);

    QString name() const override;
    QStringList names() const override;
    Result<QByteArray> read(const QString& path, qint64 limit) const override;

private:
    QString m_path;
};

enum class Kind { Puppet, Pet };

/// What a file of this name describes, if it is a manifest.
std::optional<Kind> kindOf(const QString& fileName);

struct Manifest {
    Kind kind = Kind::Puppet;
    QString path;
    QByteArray bytes;
    QJsonObject fields;
    QString id; ///< Its own, or else its folder's name.
    QString displayName;
};

struct Pack {
    Manifest manifest;
    QString artPath;
    QByteArray art;
};

/// Fails with `NotFound` only if there is none.
Result<Manifest> readManifest(const Files& files);
Result<Pack> readPack(const Files& files);

} // namespace cere::avatars
