#pragma once

#include "ui/workflows/jobview.h"

namespace cere::ui {

class NotesView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Tools page")
    Q_PROPERTY(QVariantList notes MEMBER m_notes NOTIFY listed)
    /// What is in the editor, which outlasts the page.
    Q_PROPERTY(QString text MEMBER m_text NOTIFY changed)
    Q_PROPERTY(bool editing READ isEditing NOTIFY changed)
    Q_PROPERTY(bool canUndo READ canUndo NOTIFY changed)
public:
    using JobView::JobView;

    bool isEditing() const { return !m_edited.isEmpty(); }
    bool canUndo() const { return !m_removed.isEmpty(); }
    void refresh();
    /// With an empty note, the editor is cleared.
    Q_INVOKABLE void edit(const QVariantMap& note);
    Q_INVOKABLE void add(bool task);
    Q_INVOKABLE void save();
    Q_INVOKABLE void setDone(const QString& id, bool done);
    Q_INVOKABLE void remove(const QVariantMap& note);
    Q_INVOKABLE void undoRemoval();

signals:
    void changed();
    void listed();

private:
    void submit(QJsonObject params);

    QVariantList m_notes;
    QString m_text;
    QJsonObject m_edited;
    QJsonObject m_removed;
};

class RoutinesView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Tools page")
    Q_PROPERTY(QVariantList routines MEMBER m_routines NOTIFY listed)
    Q_PROPERTY(QString preview MEMBER m_preview NOTIFY changed)
    Q_PROPERTY(bool canUndo MEMBER m_canUndo NOTIFY changed)
public:
    using JobView::JobView;

    void refresh();
    Q_INVOKABLE void save(const QString& name, const QString& steps);
    Q_INVOKABLE void remove(const QString& name);
    /// With no name, the preview is dropped.
    Q_INVOKABLE void review(const QString& name);
    Q_INVOKABLE void run();
    Q_INVOKABLE void undo();

signals:
    void changed();
    void listed();
    void saved();

private:
    QVariantList m_routines;
    QJsonObject m_reviewed;
    QString m_preview;
    bool m_canUndo = false;
};

/// The Tools page, with its calculator and profiles.
class ToolsView : public cere::ui::JobView {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    Q_PROPERTY(cere::ui::NotesView* notes MEMBER m_notes CONSTANT)
    Q_PROPERTY(cere::ui::RoutinesView* routines MEMBER m_routines CONSTANT)
    Q_PROPERTY(QString profile MEMBER m_profile NOTIFY changed)
public:
    ToolsView(BrokerLink& link, QObject* parent);

    /// The answer is the remark.
    Q_INVOKABLE void calculate(const QString& sum);
    Q_INVOKABLE void enter(const QString& profile);

signals:
    void changed();

private:
    void refresh();

    NotesView* m_notes;
    RoutinesView* m_routines;
    QString m_profile;
};

} // namespace cere::ui
