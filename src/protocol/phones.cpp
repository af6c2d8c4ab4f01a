#include "protocol/phones.h"

#include "base/paths.h"
#include "base/text.h"

namespace cere::protocol {
namespace rights {
namespace {

/// What `right` is of no use without.
QStringList basisOf(const QString& right) {
    if (right == execute || right.startsWith(api))
        return {read, send};
    return right == send || right == approve ? QStringList{read} : QStringList{};
}

} // namespace

constexpr std::array<PhoneRight, 9> all{{
    {read, "Read"_L1, "See the conversations, and what waits."_L1},
    {send, "Send"_L1,
     "Start, continue and stop conversations. This trusts the folder, but agents run read-only."_L1},
    {approve, "Approve"_L1, "Answer approvals and questions, which can run any command."_L1},
    {execute, "Run agents"_L1, "Agents may edit files and run commands, as they do on the desktop."_L1},
    {desktop, "Desktop control"_L1,
     "Media, volume, windows, applications and timers, and the workspace card."_L1},
    {"providers.api:openai"_L1, "OpenAI API"_L1, "Uses this computer's key, and may be billed."_L1},
    {"providers.api:anthropic"_L1, "Claude API"_L1, "Uses this computer's key, and may be billed."_L1},
    {"providers.api:google"_L1, "Google AI API"_L1, "Uses this computer's key, and may be billed."_L1},
    {"providers.api:compatible"_L1, "Compatible endpoint"_L1,
     "Uses this computer's key, and may be billed."_L1},
}};

Result<QStringList> completed(const QStringList& typed) {
    QStringList known;
    std::ranges::transform(all, std::back_inserter(known), &PhoneRight::name);
    QStringList wanted;
    for (const auto& each : typed) {
        const auto right = each.trimmed().toLower();
        if (!known.contains(right))
            return fail(ErrorCode::InvalidParams, u"There is no right “%1”. The rights are %2."_s.arg(
                                                      text::elided(each, 80), known.join(", "_L1)));
        wanted << right << basisOf(right);
    }
    known.removeIf([&](const QString& right) { return !wanted.contains(right); });
    return known;
}

QStringList toggled(QStringList held, const QString& right) {
    if (!held.contains(right))
        return held << right;
    held.removeIf([&](const QString& each) { return each == right || basisOf(each).contains(right); });
    return held;
}

} // namespace rights

QString labelOf(const PhoneAction& action) {
    static const QHash<QString, QString> labels{
        {u"conversation.create"_s, u"Started a conversation"_s},
        {u"conversation.configure"_s, u"Read a reply or chose a model"_s},
        {u"conversation.send"_s, u"Sent a message"_s},
        {u"conversation.stop"_s, u"Stopped a turn"_s},
        {u"approval.answer"_s, u"Answered an approval"_s},
        {u"application.launch"_s, u"Launched an application"_s},
        {u"window.focus"_s, u"Focused a window"_s},
        {u"window.workspace"_s, u"Changed workspace"_s},
        {u"volume.set"_s, u"Set the volume"_s},
        {u"media.press"_s, u"Controlled a player"_s},
        {u"timer.start"_s, u"Started a timer"_s},
        {u"timer.cancel"_s, u"Ended a timer"_s},
        {u"phone.narrow"_s, u"Gave up rights"_s}};
    const auto label = labels.value(action.method, text::withoutControls(action.method));
    switch (action.state) {
    case State::Completed:
    case State::Working:
        return label;
    case State::Denied:
        return label + " (refused)"_L1;
    case State::Interrupted:
        return label + " (outcome unknown)"_L1;
    default:
        return label + " (failed)"_L1;
    }
}

QString placeOf(const PhoneGrant& grant) {
    return grant.project.isEmpty() ? u"Conversations with no project"_s
                                   : paths::abbreviateHome(grant.project);
}

} // namespace cere::protocol
