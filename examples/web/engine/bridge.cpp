// The door between the worker and the library: a request in JSON goes in, and a reply comes out.
#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>

#include "explore.hpp"
#include "review.hpp"

namespace web {
namespace {

/// Does what the player asked, and returns the view.
json act(match played, const std::string& action, const json& request) {
  const board& now = played.now();
  std::string fault;
  if (action == "touch-piece") {
    touch_piece(now, played.picked(), request.at("row"), request.at("piece"));
  } else if (action == "touch-gap") {
    touch_gap(now, played.picked(), request.at("row"), request.at("gap"));
  } else if (action == "type") {
    try {
      type_amounts(now, played.picked(), request.at("row"), request.at("take").get<std::string>(),
                   request.at("splitOff").get<std::string>());
    } catch (const ta::input_error& refused) {
      fault = refused.what();
    }
  } else if (action == "put-back") {
    played.picked().clear();
  } else if (action == "play") {
    played.play();
  } else if (action == "think") {
    played.think(request.at("inAHurry"));
  } else if (action == "hint") {
    played.pick_winning_move();
  } else if (action == "undo") {
    played.go_back_to(played.move_to_undo().value());
  } else if (action == "go-back") {
    played.go_back_to(request.at("number"));
    played.pick_winning_move();
  } else {
    throw ta::input_error("unknown action " + ta::in_quotes(action));
  }
  return view_json(played, fault);
}

json answer(const json& request) {
  const std::string action = request.at("action");
  if (action == "explore") return explore(request.at("question").get<question>());
  if (action == "start") {
    return view_json(match(request.at("setup").get<setup>(), request.at("seed")), "");
  }
  const match played(json::parse(request.at("record").get<std::string>()).get<record>());
  return action == "review" ? turning_point_json(played) : act(played, action, request);
}

json reply_to(const std::string& request) {
  try {
    return {{"answer", answer(json::parse(request))}};
  } catch (const field_error& fault) {
    return {{"error", fault.what()}, {"field", fault.field}};
  } catch (const std::exception& fault) {
    return {{"error", fault.what()}, {"field", nullptr}};
  }
}

std::string message;  // the request, and then its reply

}  // namespace
}  // namespace web

/// Where the worker writes a request of `size` bytes.
extern "C" char* room_for_request(std::size_t size) {
  web::message.resize(size);
  return web::message.data();
}

/// The reply ends with a zero byte, and lasts until the next request.
extern "C" const char* reply() {
  // An error may quote half of a character.
  web::message =
      web::reply_to(web::message).dump(-1, ' ', false, web::json::error_handler_t::replace);
  return web::message.c_str();
}
