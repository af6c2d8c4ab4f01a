#pragma once

#include "ui/link/settingstore.h"
#include "ui/memory/factboard.h"
#include "ui/memory/recordlist.h"

namespace cere::ui {

/// The Memory page: one project's records, review, graph and status.
class MemoryView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its page")
    /// "records", "review", "graph", "status", or "evidence" for what one reply was given.
    Q_PROPERTY(QString tab MEMBER m_tab WRITE setTab NOTIFY changed)
    Q_PROPERTY(QString project READ project WRITE setProject NOTIFY changed)
    Q_PROPERTY(QString projectName READ projectName NOTIFY changed)
    Q_PROPERTY(QVariantList projects READ projects NOTIFY changed)
    Q_PROPERTY(bool enabled READ isEnabled NOTIFY changed)
    /// Whether there is a store to show. With memory off, there may be none.
    Q_PROPERTY(bool available READ isAvailable NOTIFY changed)
    Q_PROPERTY(QString counts READ counts NOTIFY changed)
    Q_PROPERTY(QString error READ error NOTIFY changed)
    Q_PROPERTY(cere::ui::RecordList* records READ records CONSTANT)
    Q_PROPERTY(cere::ui::FactBoard* board READ board CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* evidence READ evidence CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* services READ services CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* erasures READ erasures CONSTANT)
    Q_PROPERTY(cere::ui::RowModel* policy READ policy CONSTANT)
    /// What forgetting would remove, while the user is asked. The question is empty otherwise.
    Q_PROPERTY(cere::ui::RowModel* doomed READ doomed CONSTANT)
    Q_PROPERTY(QString question MEMBER m_question NOTIFY changed)
public:
    MemoryView(BrokerLink& link, const SettingStore& settings, const QString& project, QObject* parent);

    void setTab(const QString& tab);
    QString project() const { return m_link.project(); }
    void setProject(const QString& project);
    QString projectName() const;
    QVariantList projects() const;
    bool isEnabled() const;
    bool isAvailable() const { return isEnabled() || m_status.revision > 0; }
    QString counts() const;
    QString error() const { return m_link.error(); }
    RecordList* records() { return &m_records; }
    FactBoard* board() { return &m_board; }
    RowModel* evidence() { return &m_evidence; }
    RowModel* services() { return &m_services; }
    RowModel* erasures() { return &m_erasures; }
    RowModel* policy() { return &m_policy; }
    RowModel* doomed() { return &m_doomed; }

    void propose(const protocol::ReplyRef& message);
    void explain(const protocol::ReplyRef& reply);

    Q_INVOKABLE void setSwitch(const QString& key, bool on);
    Q_INVOKABLE void keepLocal(const QString& id);
    /// With an empty id, everything in the project.
    Q_INVOKABLE void askToForget(const QString& id);
    Q_INVOKABLE void answer(bool forget);
    Q_INVOKABLE void reindex();
    Q_INVOKABLE void dismissError() { m_link.setError({}); }

signals:
    void changed();
    void settingsRequested();

private:
    void refresh();
    void showStatus(const protocol::MemoryStatus& status);
    void showPolicy();
    void showEvidence(const QList<protocol::Evidence>& evidence);

    const SettingStore& m_settings;
    MemoryLink m_link;
    RecordList m_records{m_link};
    FactBoard m_board{m_link};
    RowModel m_evidence{{"recordId", "record"}, this};
    RowModel m_doomed{{"recordId", "record"}, this};
    RowModel m_services{{"name", "detail", "failing", "busy"}, this};
    RowModel m_erasures{{"erasureId", "title", "steps"}, this};
    RowModel m_policy{{"key", "label", "help", "isOn"}, this};
    protocol::MemoryStatus m_status;
    protocol::MemoryTargets m_targets;
    protocol::ReplyRef m_reply;
    QString m_tab = u"records"_s;
    QString m_question;
};

} // namespace cere::ui
