#include "ui/chat/approvalprompt.h"

#include "base/paths.h"
#include "base/text.h"
#include "protocol/approvalwording.h"
#include "ui/markdown/block.h"

#include <QDesktopServices>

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
        for (const auto& piece : markdown::plain(line))
            lines.append(QVariantMap{{u"text"_s, piece.text}, {u"mark"_s, mark}});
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
    if (approval.kind == ApprovalKind::Question) {
        addLines(lines, approval.detail, [](QString&) { return u"note"_s; });
    } else if (approval.kind == ApprovalKind::FileChange && approval.detail.contains("=== "_L1)) {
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
    connect(&approvals, &ApprovalStore::changed, this, &ApprovalPrompt::forgetAnswered);
    connect(&approvals, &ApprovalStore::changed, this, &ApprovalPrompt::waitingChanged);
    m_arming.setSingleShot(true);
    m_arming.callOnTimeout(this, [this] {
        m_armed = true;
        emit armedChanged();
    });
}

QString ApprovalPrompt::heading() const {
    return protocol::wishOf(m_shown.kind, m_providers.find(m_shown.provider).name);
}

QString ApprovalPrompt::iconName() const {
    static const QMap<ApprovalKind, QString> icons{{ApprovalKind::FileChange, u"file"_s},
                                                   {ApprovalKind::Question, u"chat"_s},
                                                   {ApprovalKind::Network, u"plug"_s},
                                                   {ApprovalKind::Link, u"expand"_s}};
    return icons.value(m_shown.kind, u"terminal"_s);
}

QVariantList ApprovalPrompt::fields() const {
    QVariantList fields;
    for (auto* field : m_progress.value(m_shown.id).fields)
        fields.append(QVariant::fromValue(field));
    return fields;
}

QString ApprovalPrompt::allowLabel() const {
    if (m_shown.kind == ApprovalKind::Link)
        return m_progress.value(m_shown.id).opened ? tr("Done") : tr("Open link");
    if (isQuestion())
        return m_shown.questions.isEmpty() ? tr("Confirm") : tr("Answer");
    // An agent from outside Cere is admitted until that is revoked.
    return m_shown.conversation.isEmpty() ? tr("Allow") : tr("Allow once");
}

QString ApprovalPrompt::denyLabel() const {
    return protocol::isForUserAlone(m_shown.kind) ? tr("Skip") : tr("Deny");
}

QString ApprovalPrompt::project() const {
    return paths::abbreviateHome(m_shown.project);
}

QString ApprovalPrompt::reason() const {
    return isQuestion() ? text::elided(protocol::introductionOf(m_shown).simplified(), 600)
                        : text::elided(m_shown.reason.simplified(), 240);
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
    if (auto& fields = m_progress[next.id].fields; fields.isEmpty()) {
        for (const auto& question : next.questions)
            fields.append(new QuestionField{question, this});
    }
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

void ApprovalPrompt::forgetAnswered() {
    const auto& all = m_approvals.all();
    for (const auto& id : m_progress.keys()) {
        if (std::ranges::find(all, id, &Approval::id) == all.end())
            std::ranges::for_each(m_progress.take(id).fields, &QObject::deleteLater);
    }
}

std::optional<QList<protocol::FormAnswer>> ApprovalPrompt::checkedAnswers() const {
    QList<protocol::FormAnswer> answers;
    QList<QuestionField*> unsound;
    for (auto* field : m_progress.value(m_shown.id).fields) {
        if (const auto answer = field->check())
            answers.append(*answer);
        else
            unsound.append(field);
    }
    if (unsound.isEmpty())
        return answers;
    emit unsound.first()->needsAttention();
    return std::nullopt;
}

void ApprovalPrompt::answer(bool allow) {
    const auto answers = m_armed && allow ? checkedAnswers() : std::nullopt;
    if (!m_armed || (allow && !answers))
        return;
    const bool opensFirst =
        allow && m_shown.kind == ApprovalKind::Link && !std::exchange(m_progress[m_shown.id].opened, true);
    disarm();
    if (opensFirst)
        QDesktopServices::openUrl(QUrl{m_shown.summary});
    else
        m_link.client().call(protocol::answerApproval,
                             {.approval = m_shown.id, .allow = allow, .answers = answers});
}

} // namespace cere::ui
