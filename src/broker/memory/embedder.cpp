#include "broker/memory/embedder.h"

#include "broker/settings/settings.h"
#include "protocol/memorysettings.h"

namespace cere::memory {
namespace {

constexpr qint64 embeddingBatch = 16;
constexpr auto questionPatience = 3s;
constexpr auto restAfterHanging = 20s;

enum class Side { Question, Passage };
using Vectors = std::vector<Vector>;

/// Some families are trained to see which side of a search a text is on.
QString prefixFor(const QString& model, Side side) {
    static constexpr std::array families{
        std::array{"nomic-embed", "search_query: ", "search_document: "},
        std::array{"e5-", "query: ", "passage: "},
        std::array{"embeddinggemma", "task: search result | query: ", "title: none | text: "},
        std::array{"mxbai-embed", "Represent this sentence for searching relevant passages: ", ""}};
    for (const auto& [family, question, passage] : families) {
        if (model.contains(QLatin1StringView{family}, Qt::CaseInsensitive))
            return QLatin1StringView{side == Side::Question ? question : passage};
    }
    return {};
}

Task<http::Outcome<Vectors>> embed(ServedModel model, QStringList texts, Side side, std::stop_token stop) {
    QJsonArray input;
    for (const auto& text : std::as_const(texts))
        input.append(prefixFor(model.name, side) + text);
    const auto reply = co_await model.post(u"/api/embed"_s, {{"input", input}, {"truncate", true}}, stop);
    if (!reply)
        co_return std::unexpected{reply.error()};
    Vectors vectors;
    for (const auto& values : (*reply)["embeddings"_L1].toArray()) {
        auto& vector = vectors.emplace_back();
        for (const auto& value : values.toArray())
            vector.push_back(static_cast<float>(value.toDouble()));
        vector = unpackVector(packVector(vector));
    }
    const auto isUsable = [&](const Vector& each) {
        return !each.empty() && each.size() == vectors[0].size();
    };
    if (std::ssize(vectors) == texts.size() && std::ranges::all_of(vectors, isUsable))
        co_return vectors;
    co_return std::unexpected{http::Failure{
        .error = {.code = ErrorCode::Unavailable, .message = u"%1 gave no embeddings."_s.arg(model.name)}}};
}

/// A text that the model refuses gets an empty vector, so that it holds up no other.
Task<http::Outcome<Vectors>> embedPassages(ServedModel model, QStringList texts, std::stop_token stop) {
    const auto together = co_await embed(model, texts, Side::Passage, stop);
    if (together || together.error().status == 0)
        co_return together;
    Vectors vectors;
    for (const auto& text : std::as_const(texts)) {
        const auto alone = co_await embed(model, {text}, Side::Passage, stop);
        if (!alone && (alone.error().status == 0 ||
                       !co_await embed(model, yardstickSentences().first(1), Side::Passage, stop)))
            co_return alone;
        vectors.push_back(alone ? alone->front() : Vector{});
    }
    co_return vectors;
}

} // namespace

QString Embedder::modelName() const {
    return m_settings.get(settings::memoryEmbedder);
}

Task<Result<ServedModel>> Embedder::findModel(std::stop_token stop) {
    const auto model = co_await ServedModel::find(&m_settings, modelName(), stop);
    if (model && model->isCloudBacked)
        co_return fail(ErrorCode::Forbidden,
                       u"%1 runs in the cloud, so it gets no memory to embed."_s.arg(model->name));
    if (model && !model->isOnThisComputer() && !m_settings.get(settings::memoryCloudRecall))
        co_return fail(ErrorCode::Forbidden, u"Ollama is on another computer, and memory is not shared."_s);
    co_return model;
}

Task<Result<bool>> Embedder::step() {
    if (!m_vault.isEnabled() || modelName().isEmpty())
        co_return false;
    const auto valid = m_vault.validity();
    const auto model = co_await findModel(valid);
    if (!model)
        co_return fail(model.error());
    m_takesLocal = model->isOnThisComputer();
    using Next = std::pair<QString, Unembedded>;
    const auto next = co_await m_vault.run<Next>([takesLocal = m_takesLocal](Store& store) {
        return Next{embedderDigest(store.db), nextToEmbed(store.db, embeddingBatch, takesLocal)};
    });
    if (!next)
        co_return fail(next.error());
    const bool isNewModel = next->first != model->digest;
    if (next->second.rows.isEmpty() && (!isNewModel || next->first.isEmpty()))
        co_return false;

    const auto vectors = co_await (isNewModel ? embed(*model, yardstickSentences(), Side::Passage, valid)
                                              : embedPassages(*model, next->second.texts, valid));
    if (!vectors)
        co_return fail(vectors.error().error);
    co_return co_await m_vault.run<bool>(
        [isNewModel, digest = model->digest, rows = next->second.rows, made = *vectors](Store& store) {
            if (isNewModel)
                adoptEmbedder(store.db, digest, made);
            else
                storeVectors(store.db, digest, rows, made);
            return true;
        });
}

Task<Result<Embedding>> Embedder::askAbout(QString question, std::stop_token stop) {
    const auto model = co_await findModel(stop);
    if (!model)
        co_return fail(model.error());
    const auto vectors = co_await embed(*model, {question.left(2000)}, Side::Question, stop);
    if (!vectors)
        co_return fail(vectors.error().error);
    co_return Embedding{.digest = model->digest, .vector = vectors->front()};
}

Task<Result<Embedding>> Embedder::embedQuestion(QString text, std::stop_token stop) {
    const Result<Embedding> late = fail(ErrorCode::Timeout, u"%1 did not answer in time."_s.arg(modelName()));
    if (!m_questionsRest.hasExpired())
        co_return late;
    // A request that is late runs on: the model may only be loading, and an answer ends the rest.
    const auto ask = [](Embedder* self, QString question, std::stop_token token) -> Task<Result<Embedding>> {
        const auto answer = co_await self->askAbout(question, token);
        if (answer)
            self->m_questionsRest = {};
        co_return answer;
    };
    const auto embedding = co_await within(questionPatience, ask(this, text, stop), late);
    if (!embedding && embedding.error().code == ErrorCode::Timeout)
        m_questionsRest.setRemainingTime(restAfterHanging);
    co_return embedding;
}

} // namespace cere::memory
