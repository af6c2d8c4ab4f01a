#include "ui/workflows/projectviews.h"

#include "base/paths.h"
#include "protocol/desk.h"
#include "protocol/scripts.h"
#include "protocol/workflows.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {

void CapsuleView::open(const QString& project) {
    if (std::exchange(m_project, project) != project)
        m_stored = {};
    tell();
    emit changed();
    if (project.isEmpty())
        return;
    ask(protocol::getCapsule, {{"project", project}}, [this, project](const QJsonValue& capsule) {
        m_stored = project == m_project ? capsule.toObject() : m_stored;
        emit changed();
    });
}

void CapsuleView::edit(const QString& part, const QString& text) {
    auto capsule = m_edits.value(m_project, m_stored);
    if (capsule.isEmpty() || capsule.value(part).toString() == text)
        return;
    capsule.insert(part, text);
    m_edits.insert(m_project, capsule);
    emit changed();
}

void CapsuleView::save() {
    const auto sent = m_edits.value(m_project);
    ask(protocol::saveCapsule, sent, [this, sent, project = m_project](const QJsonValue& saved) {
        if (m_edits.value(project, sent) == sent)
            m_edits.remove(project);
        else // More was typed meanwhile.
            m_edits[project].insert("revision"_L1, saved["revision"_L1]);
        m_stored = project == m_project ? saved.toObject() : m_stored;
        tell();
        emit changed();
    });
}

void CapsuleView::saveAsNewest() {
    ask(protocol::getCapsule, {{"project", m_project}},
        [this, project = m_project](const QJsonValue& latest) {
            if (project != m_project || !isEdited())
                return;
            m_edits[project].insert("revision"_L1, latest["revision"_L1]);
            save();
        });
}

void CapsuleView::discard() {
    m_edits.remove(m_project);
    open(m_project);
}

void CapsuleView::resume() {
    if (const auto capsule = json::read<protocol::Capsule>(m_stored, {})) {
        m_chat.draft()->appendQuoted(protocol::resumption(*capsule));
        emit drafted();
    }
}

void RecipeView::refresh() {
    dropPreview();
    ask(protocol::listRecipes, {}, [this](const QJsonValue& recipes) {
        m_recipes = recipes.toArray().toVariantList();
        emit listed();
    });
}

void RecipeView::choose(const QVariantMap& recipe) {
    m_chosen = recipe;
    m_inputs.clear();
    dropPreview();
    emit chosenChanged();
}

void RecipeView::setInput(const QString& name, const QString& value) {
    if (m_inputs.value(name).toString() == value)
        return;
    m_inputs.insert(name, value);
    dropPreview();
}

void RecipeView::dropPreview() {
    tell();
    m_preview.clear();
    emit changed();
}

void RecipeView::review(int seconds) {
    dropPreview();
    const QJsonObject order{{"recipe", m_chosen.value(u"id"_s).toString()},
                            {"project", m_chat.conversation().project},
                            {"inputs", QJsonObject::fromVariantMap(m_inputs)},
                            {"seconds", seconds}};
    ask(protocol::previewRecipe, order, [this, order](const QJsonValue& preview) {
        m_order = order;
        m_order.insert("review"_L1, preview["review"_L1]);
        m_preview = preview["text"_L1].toString();
        emit changed();
    });
}

void RecipeView::send() {
    const auto& like = m_chat.conversation();
    if (!like.id.isEmpty()) {
        sendTo(like.id);
        return;
    }
    QJsonObject params{{"readOnly", like.readOnly}, {"temporary", like.temporary}};
    for (const auto& [name, value] : {std::pair{"provider"_L1, like.provider},
                                      {"model"_L1, like.model},
                                      {"effort"_L1, like.effort},
                                      {"project"_L1, like.project}}) {
        if (!value.isEmpty())
            params.insert(name, value);
    }
    ask(protocol::createConversation, params,
        [this](const QJsonValue& made) { sendTo(made["id"_L1].toString()); });
}

void RecipeView::sendTo(const QString& conversation) {
    m_order.insert("conversation"_L1, conversation);
    ask(protocol::runRecipe, m_order, [this, conversation](const QJsonValue&) {
        dropPreview();
        m_chat.open(conversation);
    });
}

JobView::Then ResultView::showIfStillOpen() {
    return [this, conversation = m_chat.conversationId()](const QJsonValue& result) {
        if (conversation == m_chat.conversationId())
            m_result = result.toObject().toVariantMap();
        emit changed();
    };
}

ResultView::ResultView(BrokerLink& link, ChatSession& chat, QObject* parent)
    : JobView(link, parent), m_chat(chat) {
    connect(this, &JobView::statusChanged, this, [this] {
        if (!isBusy() && std::exchange(m_checking, false))
            emit changed();
    });
}

void ResultView::refresh() {
    m_result.clear();
    review({});
    if (m_chat.conversationId().isEmpty() || m_chat.conversation().state == protocol::State::Idle)
        return;
    ask(protocol::getResult, {{"conversation", m_chat.conversationId()}}, showIfStillOpen());
    ask(protocol::listScripts, {}, [this](const QJsonValue& scripts) {
        m_scripts.clear();
        for (const QJsonValue script : scripts.toArray())
            m_scripts.append(script["definition"_L1]["name"_L1].toString());
        emit changed();
    });
}

void ResultView::review(const QString& script) {
    tell();
    m_preview.clear();
    emit changed();
    if (script.isEmpty())
        return;
    const QJsonObject order{{"conversation", m_chat.conversationId()}, {"script", script}};
    ask(protocol::previewCheck, order, [this, order](const QJsonValue& preview) {
        m_order = order;
        m_order.insert("review"_L1, preview["review"_L1]);
        m_preview = preview["text"_L1].toString();
        emit changed();
    });
}

void ResultView::runCheck() {
    review({});
    tell(tr("The check is running…"));
    ask(protocol::runCheck, m_order, [this, show = showIfStillOpen()](const QJsonValue& result) {
        tell();
        show(result);
    });
    m_checking = isBusy();
    emit changed();
}

void ResultView::stopCheck() {
    tell();
    ask(protocol::stopScript, {{"name", m_order["script"_L1]}});
}

void ResultView::showMessage(qint64 message) {
    m_chat.open(m_chat.conversationId(), message);
}

void ResultView::showFile(const QString& file) {
    ask(protocol::openPath, {{"path", QFileInfo{QDir{m_chat.conversation().project}, file}.path()}});
}

ProjectView::ProjectView(BrokerLink& link, ChatSession& chat, QObject* parent)
    : QObject(parent),
      m_chat(chat),
      m_capsule(new CapsuleView{link, chat, this}),
      m_recipe(new RecipeView{link, chat, this}),
      m_result(new ResultView{link, chat, this}) {
    connect(m_capsule, &CapsuleView::drafted, this, &ProjectView::chatRequested);
}

QString ProjectView::shownProject() const {
    return paths::abbreviateHome(m_project);
}

void ProjectView::followWhile(QObject* page) {
    refresh();
    connect(&m_chat, &ChatSession::changed, page, [this] {
        if (m_chat.conversation().project != m_project || m_chat.conversationId() != m_conversation ||
            m_chat.isBusy() != m_wasBusy)
            refresh();
    });
}

void ProjectView::refresh() {
    m_project = m_chat.conversation().project;
    m_conversation = m_chat.conversationId();
    m_wasBusy = m_chat.isBusy();
    m_capsule->open(m_project);
    m_recipe->refresh();
    m_result->refresh();
    emit changed();
}

} // namespace cere::ui
