#pragma once

#include "protocol/voice.h"
#include "ui/link/brokerlink.h"

namespace cere::ui {

/// A set-up as the user sees it: first its size and licence, then its progress.
class VoiceDownload : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the engine's form")
    Q_PROPERTY(bool offered READ isOffered NOTIFY changed)
    Q_PROPERTY(bool running READ isRunning NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString terms READ terms NOTIFY changed)
    Q_PROPERTY(QString licenceUrl READ licenceUrl NOTIFY changed)
    Q_PROPERTY(QString action READ action NOTIFY changed)
    /// From 0 to 1, or -1 if it is not known.
    Q_PROPERTY(double fraction READ fraction NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
public:
    VoiceDownload(BrokerLink& link, QObject* parent);

    bool isOffered() const { return m_plan.has_value() && !isRunning(); }
    bool isRunning() const { return m_progress.running || m_asking; }
    QString title() const;
    QString terms() const;
    QString licenceUrl() const { return m_plan ? m_plan->licenceUrl : QString{}; }
    QString action() const;
    double fraction() const;
    QString problem() const { return m_progress.problem; }

    void offer(const protocol::SetupRef& ref);
    void follow(const protocol::SetupProgress& progress);
    void withdraw();
    Q_INVOKABLE void start();
    Q_INVOKABLE void cancel();

signals:
    void changed();

private:
    BrokerLink& m_link;
    protocol::SetupRef m_ref;
    std::optional<protocol::SetupPlan> m_plan;
    protocol::SetupProgress m_progress;
    bool m_asking = false;
    int m_offers = 0; ///< Tells a late answer from the present one.
};

} // namespace cere::ui
