#include "ui/chat/approvalprompt.h"

#include "base/paths.h"
#include "base/text.h"
#include "ui/chat/markdown.h"

namespace cere::ui {
namespace {

using protocol::Approval;
using protocol::ApprovalKind;

constexpr auto armingDelay = 600ms;

void addLines(QVariantList& lines, QString text, const std::function<QString(QString&)>& markOf) {
    if (text.endsWith(u'\n'))
        text.chop(1);
    for (auto line : text.isEmpty() ? QStringList{} : text.split(u'\n')) {
        const auto mark = markOf(line);
        for (const auto& piece : markdown::pieces(line))
            lines.append(QVariantMap{{u"text"_s, piece}, {u"mark"_s, mark}});
    }
}

QString diffMark(QString& line) {
    if (line.startsWith("=== "_L1)) {
        line.remove(0, 4);
        return u"file"_s;
    }
    if (line.startsWith(u'+') || line.startsWith(u'-'))
        return line.first(1);
    return line.startsWith(u' ') ? QString{} : u"note"_s;
}

QVariantList linesOf(const Approval& approval) {
    QVariantList lines;
    if (approval.kind == ApprovalKind::FileChange) {
        addLines(lines, approval.detail, diffMark);
    } else {
        addLines(lines, approval.summary, [](QString&) { return QString{}; });
        addLines(lines, approval.detail, [](QString&) { return u"note"_s; });
    }
    return lines;
}

} // namespace

ApprovalPrompt::ApprovalPrompt(BrokerLink& link, const ApprovalStore& approvals,
                               const ProviderStore& providers)
    : m_link(link), m_approvals(approvals), m_providers(providers) {
    connect(&approvals, &ApprovalStore::changed, this, &ApprovalPrompt::choose);
    connect(&approvals, &ApprovalStore::changed, this, &ApprovalPrompt::waitingChanged);
    m_arming.setSingleShot(true);
    m_arming.callOnTimeout(this, [this] {
        m_armed = true;
        emit armedChanged();
    });
}

QString ApprovalPrompt::heading() const {
    const auto name = m_providers.find(m_shown.provider).name;
    if (m_shown.kind == ApprovalKind::Command)
        return tr("%1 wants to run a command").arg(name);
    return (m_shown.kind == ApprovalKind::FileChange ? tr("%1 wants to change files")
                                                     : tr("%1 wants to use a tool"))
        .arg(name);
}

QString ApprovalPrompt::iconName() const {
    return m_shown.kind == ApprovalKind::FileChange ? u"file"_s : u"terminal"_s;
}

QString ApprovalPrompt::project() const {
    return paths::abbreviateHome(m_shown.project);
}

QString ApprovalPrompt::reason() const {
    return text::elided(m_shown.reason.simplified(), 240);
}

void ApprovalPrompt::prefer(const QString& conversation) {
    m_preferred = conversation;
    choose();
}

void ApprovalPrompt::choose() {
    const auto& all = m_approvals.all();
    const auto preferred = std::ranges::find(all, m_preferred, &Approval::conversation);
    const auto next = preferred == all.end() ? all.value(0) : *preferred;
    if (next.id == m_shown.id)
        return;
    m_shown = next;
    m_lines = linesOf(next);
    disarm();
    emit changed();
}

void ApprovalPrompt::disarm() {
    m_armed = false;
    m_arming.stop();
    if (!m_shown.id.isEmpty())
        m_arming.start(armingDelay);
    emit armedChanged();
}

void ApprovalPrompt::answer(bool allow) {
    if (!m_armed)
        return;
    disarm();
    m_link.client().call(protocol::answerApproval, {.approval = m_shown.id, .allow = allow});
}

} // namespace cere::ui
