#pragma once

#include "base/async.h"

#include <QQmlEngine>

namespace cere::ui {

/// Walks the file system by a path that is being typed. It is Cere's own because a desktop's dialog would
/// open under the panel, which is a layer above all windows.
class FilePicker : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString path READ path WRITE setPath NOTIFY pathChanged)
    /// What is in the path's folder and matches its end: each one's `name`, `path`, `isFolder` and `size`.
    Q_PROPERTY(QVariantList entries MEMBER m_entries NOTIFY entriesChanged)
public:
    QString path() const { return m_path; }
    void setPath(const QString& path);

    /// Goes into an entry that is a folder, and picks any other.
    Q_INVOKABLE void choose(int index);
    Q_INVOKABLE void goUp();

signals:
    void pathChanged();
    void entriesChanged();
    void picked(const QString& path);

private:
    Task<> list();

    QString m_path;
    QVariantList m_entries;
    bool m_listing = false;
    bool m_chooseOnceListed = false;
};

} // namespace cere::ui
