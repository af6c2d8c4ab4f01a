#include "ui/history/importview.h"

#include "base/paths.h"

namespace cere::ui {

using protocol::PastConversation;

ImportView::ImportView(BrokerLink& link, const ProviderStore& providers, QObject* parent)
    : QObject(parent),
      m_link(link),
      m_providers(providers),
      m_rows({"pastId", "title", "place", "taken"}, this) {
    auto candidates = providers.all();
    candidates.removeIf([](const protocol::ProviderInfo& each) { return !each.capabilities.history; });
    const auto isMissing = [](const protocol::ProviderInfo& each) {
        return each.status.readiness == protocol::Readiness::Missing;
    };
    const auto installed = std::ranges::find_if_not(candidates, isMissing);
    show(installed == candidates.end() ? candidates.value(0).id : installed->id);
}

QVariantList ImportView::agents() const {
    QVariantList agents;
    for (const auto& provider : m_providers.all()) {
        if (provider.capabilities.history)
            agents.append(pickerOption(provider.id, provider.name));
    }
    return agents;
}

QString ImportView::chosenProject() const {
    return paths::abbreviateHome(m_chosen.project);
}

void ImportView::setBusy(bool busy, const QString& problem) {
    m_busy = busy;
    m_problem = problem;
    emit changed();
}

void ImportView::show(const QString& agent) {
    m_agent = agent;
    m_past.clear();
    choose({});
    filter(m_words);
    setBusy(true);
    QCoro::connect(m_link.client().call(protocol::listHistory, {.provider = {agent}}), this,
                   [this, agent](const Result<QList<PastConversation>>& past) {
                       if (agent != m_agent)
                           return;
                       m_past = past.value_or(QList<PastConversation>{});
                       filter(m_words);
                       setBusy(false, past ? QString{} : past.error().message);
                   });
}

void ImportView::filter(const QString& words) {
    m_words = words;
    const auto wanted = words.simplified().split(u' ');
    QList<RowModel::Row> rows;
    for (const auto& past : std::as_const(m_past)) {
        const auto project = paths::abbreviateHome(past.project);
        const auto matches = [&](const QString& word) {
            return past.title.contains(word, Qt::CaseInsensitive) ||
                   project.contains(word, Qt::CaseInsensitive) || past.id.startsWith(word);
        };
        if (!std::ranges::all_of(wanted, matches))
            continue;
        const auto day =
            QLocale{}.toString(QDateTime::fromMSecsSinceEpoch(past.updatedAt).date(), u"d MMM yyyy"_s);
        rows.append({past.id, past.title, u"%1 · %2"_s.arg(day, project), !past.conversation.isEmpty()});
    }
    m_rows.assign(rows);
}

void ImportView::choose(const QString& id) {
    const auto found = std::ranges::find(m_past, id, &PastConversation::id);
    if (found != m_past.end() && !found->conversation.isEmpty()) {
        emit conversationReady(found->conversation);
        return;
    }
    m_chosen = found == m_past.end() ? PastConversation{} : *found;
    emit chosenChanged();
    setBusy(m_busy);
}

void ImportView::takeOver() {
    setBusy(true);
    QCoro::connect(m_link.client().callPatiently(
                       protocol::importConversation,
                       {.provider = {m_agent}, .id = {m_chosen.id}, .stopped = true, .trust = true}),
                   this, [this](const Result<protocol::Conversation>& made) {
                       setBusy(false, made ? QString{} : made.error().message);
                       if (made)
                           emit conversationReady(made->id);
                   });
}

} // namespace cere::ui
