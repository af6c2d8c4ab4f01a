#include "ui/voice/dictation.h"

#include "ui/companion/demeanour.h"

namespace cere::ui {
namespace {

constexpr qsizetype levelsKept = 96;

} // namespace

using protocol::Listening;
using protocol::ListenState;

Dictation::Dictation(BrokerLink& link, QObject* parent) : QObject(parent), m_link(link) {
    link.client().on(protocol::listeningChanged, this, [this](const Listening& status) {
        const bool isNews = status.state != m_status.state && status.state != ListenState::Idle;
        follow(status);
        if (isNews || !status.problem.isEmpty())
            emit wantsAttention();
    });
    connect(&link, &BrokerLink::synchronised, this, [this] {
        m_link.client().call(protocol::listenStatus, {}, this, [this](const Result<Listening>& status) {
            if (status && status->state != ListenState::Idle)
                follow(*status);
        });
    });
    // Text under review outlives the broker.
    connect(&link.client(), &rpc::Client::disconnected, this, [this] {
        m_status.text.clear();
        follow({.state = m_text.isEmpty() ? ListenState::Idle : ListenState::Review});
    });
}

bool Dictation::isRecording() const {
    return m_status.state == ListenState::Opening || m_status.state == ListenState::Recording;
}

QString Dictation::progress() const {
    if (m_status.state == ListenState::Recording)
        return tr("%1 of %2 s").arg(m_status.seconds).arg(Listening::limit.count());
    return isRecording() ? tr("Opening the microphone…") : tr("Transcribing…");
}

void Dictation::toggle() {
    m_link.client().call(isRecording() ? protocol::finishListening : protocol::startListening);
}

void Dictation::accept() {
    const auto text = m_text.trimmed();
    dismiss();
    if (!text.isEmpty())
        emit accepted(text);
}

void Dictation::dismiss() {
    m_link.client().call(protocol::dismissListening);
    if (isReviewing())
        follow({});
}

void Dictation::dismissProblem() {
    m_status.problem.clear();
    emit changed();
}

void Dictation::follow(const Listening& status) {
    // A further recording adds to the text, and keeps the user's edits.
    const auto added = status.text.mid(m_status.text.size()).trimmed();
    if (status.state == ListenState::Idle || !added.isEmpty()) {
        m_text = status.state == ListenState::Idle ? QString{} : (m_text.trimmed() + u' ' + added).trimmed();
        emit textChanged();
    }
    m_status = status;
    if (status.state == ListenState::Recording)
        m_levels = m_levels.mid(m_levels.size() < levelsKept ? 0 : 1)
                   << static_cast<qreal>(status.level) / 100;
    else
        m_levels.clear();
    Demeanour::instance().setHearing(isRecording());
    emit changed();
}

} // namespace cere::ui
