#include "ui/voice/voicedownload.h"

namespace cere::ui {

VoiceDownload::VoiceDownload(BrokerLink& link, QObject* parent) : QObject(parent), m_link(link) {
    link.client().on(protocol::voiceSetupChanged, this, [this](const protocol::SetupProgress& progress) {
        // After a failure the offer stays, to be tried again.
        if (!progress.running && progress.problem.isEmpty())
            m_plan.reset();
        follow(progress);
    });
}

QString VoiceDownload::title() const {
    if (!isRunning())
        return m_plan ? m_plan->title : QString{};
    if (m_progress.total == 0)
        return (m_progress.running ? m_progress.step : tr("Looking it up")) + u'…';
    const auto inWords = [](qint64 bytes) { return QLocale::c().formattedDataSize(bytes, 1); };
    return tr("%1: %2 of %3").arg(m_progress.step, inWords(m_progress.done), inWords(m_progress.total));
}

QString VoiceDownload::terms() const {
    return m_plan ? tr("Download: %1.\nLicence: %2.").arg(m_plan->size, m_plan->licence) : QString{};
}

QString VoiceDownload::action() const {
    return m_plan && m_plan->needsAcceptance ? tr("Accept and download") : tr("Download");
}

double VoiceDownload::fraction() const {
    return m_progress.total > 0 ? static_cast<double>(m_progress.done) / static_cast<double>(m_progress.total)
                                : -1;
}

void VoiceDownload::offer(const protocol::SetupRef& ref) {
    withdraw();
    m_ref = ref;
    m_asking = true;
    emit changed();
    m_link.client().call(protocol::planVoiceSetup, ref, this, [this, offer = m_offers](const auto& plan) {
        if (offer != m_offers)
            return;
        m_asking = false;
        if (plan)
            m_plan = *plan;
        else
            m_progress.problem = plan.error().message;
        emit changed();
    });
}

void VoiceDownload::follow(const protocol::SetupProgress& progress) {
    m_progress = progress;
    emit changed();
}

void VoiceDownload::withdraw() {
    ++m_offers;
    m_asking = false;
    m_plan.reset();
    m_progress.problem.clear();
    emit changed();
}

void VoiceDownload::start() {
    follow({.running = true, .step = tr("Starting")});
    m_link.client().call(protocol::installVoice,
                         {.engine = m_ref.engine, .name = m_ref.name, .acceptLicence = true}, this,
                         [this](const auto& begun) {
                             if (!begun)
                                 follow({.problem = begun.error().message});
                         });
}

void VoiceDownload::cancel() {
    if (m_progress.running)
        m_link.client().call(protocol::cancelVoiceSetup);
    else
        withdraw();
}

} // namespace cere::ui
