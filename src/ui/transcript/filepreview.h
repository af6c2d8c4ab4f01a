#pragma once

#include "base/async.h"
#include "ui/markdown/block.h"

#include <QQmlEngine>
#include <QUrl>

namespace cere::ui {

/// Follows links. A web or mail address goes to the user's program for it. A file is shown by Cere itself,
/// since handing one to the desktop could run it.
class FilePreview : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
    Q_PROPERTY(QString name MEMBER m_name NOTIFY changed)
    Q_PROPERTY(QString path MEMBER m_path NOTIFY changed)
    Q_PROPERTY(QUrl picture MEMBER m_picture NOTIFY changed)
    Q_PROPERTY(int lineCount READ lineCount NOTIFY changed)
    Q_PROPERTY(int line MEMBER m_line NOTIFY changed)
    /// Why the file is not shown, or not all of it.
    Q_PROPERTY(QString note MEMBER m_note NOTIFY changed)
public:
    void setProject(const QString& project) { m_project = project; }

    int lineCount() const { return static_cast<int>(m_lines.size()); }
    Q_INVOKABLE cere::ui::markdown::Block lineAt(int index) const { return m_lines.value(index); }

    /// Where `address` leads, for the reader to check.
    Q_INVOKABLE QString describe(const QString& address) const;
    Q_INVOKABLE void follow(const QString& address);
    Q_INVOKABLE void show(const QString& path, const QString& name, int line = 0) { load(path, name, line); }
    /// Gives the memory back.
    Q_INVOKABLE void close();
    Q_INVOKABLE static void copy(const QString& text);

signals:
    void changed();
    void shown();

private:
    Task<> load(QString path, QString name, int line);

    QString m_project;
    QString m_name;
    QString m_path;
    QUrl m_picture;
    QList<markdown::Block> m_lines;
    int m_line = 0;
    QString m_note;
};

} // namespace cere::ui
