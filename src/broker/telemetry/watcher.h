#pragma once

#include "base/descriptor.h"
#include "broker/telemetry/edits.h"
#include "broker/telemetry/ignorerules.h"

#include <QSocketNotifier>
#include <QTimer>

#include <deque>
#include <map>

struct inotify_event;

namespace cere::telemetry {

/// Follows edits with an inotify watch on each folder that is not ignored. It reads no edited file.
class Watcher : public QObject {
    Q_OBJECT
public:
    static constexpr qsizetype watchLimit = 8192;

    Watcher(QByteArrayList roots, const QStringList& exclusions);

    Edits& edits() { return m_edits; }
    /// Forgets every edit, those that the kernel still holds included.
    void clear();
    qsizetype watches() const { return m_paths.size(); }
    QStringList problems() const { return m_problems; }

signals:
    void changed();

private:
    struct Folder {
        int watch = -1;
        QByteArray root;
        IgnoreRules::Shared inherited;
        IgnoreRules::Shared rules; ///< The inherited ones under its own .gitignore.
    };
    struct Visit {
        QByteArray path;
        bool isNew = false; ///< Its files were written before it could be watched, and count as edits.
    };

    void plan(Visit visit);
    void visitSome();
    void visit(const Visit& visit);
    std::optional<Folder> placeOf(const QByteArray& path) const;
    void forget(const QByteArray& path);
    bool readEvents();
    void handle(const inotify_event& event);
    /// The watched folder that holds `path`, unless `path` is ignored.
    const Folder* parentIfWanted(const QByteArray& path, bool isFolder) const;
    QByteArray rootOfFile(const QByteArray& path) const;
    void degrade(const QString& problem);

    QByteArrayList m_roots;
    std::map<QByteArray, IgnoreRules> m_exclusions; ///< By root. No .gitignore can undo them.
    Descriptor m_inotify;
    QSocketNotifier m_notifier{QSocketNotifier::Read};
    std::map<QByteArray, Folder> m_folders;
    QHash<int, QByteArray> m_paths;
    std::deque<Visit> m_visits;
    QTimer m_walk;
    Edits m_edits;
    QStringList m_problems;
};

} // namespace cere::telemetry
