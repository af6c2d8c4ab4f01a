#pragma once

#include "ui/link/approvalstore.h"
#include "ui/link/providerstore.h"
#include "ui/requests/questionfield.h"

namespace cere::ui {

/// The one approval that a card shows. It takes no answer until it has been on screen for a moment, so a
/// key or a click that was meant for something else decides nothing.
class ApprovalPrompt : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(int waiting READ waiting NOTIFY waitingChanged)
    Q_PROPERTY(QString heading READ heading NOTIFY changed)
    Q_PROPERTY(QString iconName READ iconName NOTIFY changed)
    Q_PROPERTY(QString conversationId READ conversationId NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString project READ project NOTIFY changed)
    Q_PROPERTY(QString reason READ reason NOTIFY changed)
    Q_PROPERTY(QVariantList lines MEMBER m_lines NOTIFY changed)
    Q_PROPERTY(QVariantList fields READ fields NOTIFY changed)
    Q_PROPERTY(QUrl image READ image NOTIFY changed)
    Q_PROPERTY(bool question READ isQuestion NOTIFY changed)
    Q_PROPERTY(QString allowLabel READ allowLabel NOTIFY armedChanged)
    Q_PROPERTY(QString denyLabel READ denyLabel NOTIFY changed)
    Q_PROPERTY(bool armed READ isArmed NOTIFY armedChanged)
public:
    ApprovalPrompt(BrokerLink& link, const ApprovalStore& approvals, const ProviderStore& providers);

    int waiting() const { return static_cast<int>(m_approvals.all().size()); }
    QString heading() const;
    QString iconName() const;
    QString conversationId() const { return m_shown.conversation; }
    QString title() const { return m_shown.title; }
    QString project() const;
    QString reason() const;
    QVariantList fields() const;
    QUrl image() const { return m_shown.image.isEmpty() ? QUrl{} : QUrl::fromLocalFile(m_shown.image); }
    bool isQuestion() const { return m_shown.kind == protocol::ApprovalKind::Question; }
    QString allowLabel() const;
    QString denyLabel() const;
    bool isArmed() const { return m_armed; }

    /// Shows this conversation's approvals before any other's.
    void prefer(const QString& conversation);

    /// Allowing a link first opens it, and only a second time confirms it.
    Q_INVOKABLE void answer(bool allow);
    /// Starts the pause again. A card calls this when it comes into view.
    Q_INVOKABLE void disarm();

signals:
    void changed();
    void waitingChanged();
    void armedChanged();

private:
    /// What the user has done so far about one request.
    struct Progress {
        QList<QuestionField*> fields;
        bool opened = false;
    };

    void choose();
    void forgetAnswered();
    /// Nothing, unless every answer is sound.
    std::optional<QList<protocol::FormAnswer>> checkedAnswers() const;

    BrokerLink& m_link;
    const ApprovalStore& m_approvals;
    const ProviderStore& m_providers;
    protocol::Approval m_shown;
    QVariantList m_lines; ///< Each has `text`, and a `mark`: "+", "-", "file", "note" or nothing.
    QHash<QString, Progress> m_progress;
    QString m_preferred;
    QTimer m_arming;
    bool m_armed = false;
};

} // namespace cere::ui
