#pragma once

#include "protocol/checkouts.h"

/// One turn's or one undo's changes, as a folder: `step.json`, and each file's content in `before` and
/// `after`. It needs nothing of the repository once it is written. Everything here blocks.
namespace cere::checkouts {

inline constexpr qint64 fileLimit = qint64{8} * 1024 * 1024;

enum class FileKind { Absent, Plain, Link, Unkept };
BOOST_DESCRIBE_ENUM(FileKind, Absent, Plain, Link, Unkept)

/// A path at one moment.
struct Version {
    FileKind kind = FileKind::Absent;
    qint64 mode = 0;
    QString digest; ///< Of its content; or for one that is not kept, its size and time.

    bool isSameAs(const Version& other) const;
};
BOOST_DESCRIBE_STRUCT(Version, (), (kind, mode, digest))

struct FileChange {
    QString path;
    Version before;
    Version after;
    qint64 added = 0;
    qint64 removed = 0;
};
BOOST_DESCRIBE_STRUCT(FileChange, (), (path, before, after, added, removed))

struct StepRecord {
    QString root;
    qint64 time = 0;
    qint64 undoes = 0;
    bool shared = false; ///< Another conversation was working in the folder meanwhile.
    QString problem;
    QList<FileChange> files;
};
BOOST_DESCRIBE_STRUCT(StepRecord, (), (root, time, undoes, shared, problem, files))

enum class Side { Before, After };

class Step {
public:
    Step(const QString& shelf, qint64 number);
    /// The steps on a conversation's shelf, oldest first.
    static QList<qint64> numbersOn(const QString& shelf);

    qint64 number() const { return m_number; }
    const QString& folder() const { return m_folder; }
    QString contentPath(Side side, const QString& path) const;

    Result<void> save(const StepRecord& record) const;
    Result<StepRecord> load() const;
    /// Copies what `path` under `root` holds now.
    Result<Version> capture(Side side, const QString& root, const QString& path) const;
    /// Drops the content of every path but these files'.
    void keepOnly(const QList<FileChange>& files) const;
    void countLines(QList<FileChange>& files) const;
    Result<QString> diff(const QString& path) const;

private:
    qint64 m_number;
    QString m_folder;
};

/// Reads a path without following any link. A folder, and whatever lies behind a link, count as absent.
Version inspect(const QString& root, const QString& path, QByteArray* content = nullptr);
/// Whether the way to `path` leads through real folders alone, as far as it exists.
bool isReachedDirectly(const QString& root, const QString& path);

} // namespace cere::checkouts
