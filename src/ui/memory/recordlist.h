#pragma once

#include "ui/link/rowmodel.h"
#include "ui/memory/memorylink.h"

namespace cere::ui {

/// A project's notes and passages, newest first; or what a search recalls.
class RecordList : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by MemoryView")
    Q_PROPERTY(cere::ui::RowModel* rows READ rows CONSTANT)
    Q_PROPERTY(QString search MEMBER m_search NOTIFY filterChanged)
    /// "note", "passage" or "import"; empty for all.
    Q_PROPERTY(QString kind MEMBER m_kind NOTIFY filterChanged)
    Q_PROPERTY(bool loaded MEMBER m_loaded NOTIFY changed)
    Q_PROPERTY(bool more MEMBER m_more NOTIFY changed)
    /// Which routes a search could not use.
    Q_PROPERTY(QString coverage MEMBER m_coverage NOTIFY changed)
public:
    explicit RecordList(MemoryLink& link);

    RowModel* rows() { return &m_rows; }
    void refresh();

    Q_INVOKABLE void showMore();
    Q_INVOKABLE void addNote(const QString& text, bool localOnly);

signals:
    void filterChanged();
    void changed();
    void noteSaved();

private:
    void show(const QList<protocol::MemoryItem>& items);

    MemoryLink& m_link;
    RowModel m_rows{{"recordId", "record"}, this};
    QString m_search;
    QString m_kind;
    QString m_coverage;
    qint64 m_limit = 0;
    quint64 m_request = 0;
    bool m_loaded = false;
    bool m_more = false;
    QTimer m_typing;
};

} // namespace cere::ui
