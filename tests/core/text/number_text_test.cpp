#include <random>

#include "support/support.hpp"

TEST(NumberText, AbbreviatesAndCarriesIntoTheNextUnit) {
  const std::vector<std::pair<double, std::string>> cases{
      {999949, "999.9K"}, {999950, "1M"}, {1234567, "1.2M"}, {999.4, "999"}, {999.5, "1K"},
      {-2500, "-2.5K"},   {0, "0"},       {3e9, "3B"},       {1e15, "1000T"}};
  for (const auto& [amount, text] : cases)
    EXPECT_EQ(format_number(amount, {.abbreviate = 1}), text);
  const FormatDef korean{.units = {{4, "만"}, {8, "억"}}, .abbreviate = 1};
  EXPECT_EQ(format_number(9999, korean), "9999");
  EXPECT_EQ(format_number(12345, korean), "1.2만");
  EXPECT_EQ(format_number(99999500, korean), "1억");
}

TEST(NumberText, RoundsHalvesAwayFromZero) {
  EXPECT_EQ(format_number(2.5), "3");
  EXPECT_EQ(format_number(std::nextafter(2.5, 0)), "2");
  EXPECT_EQ(format_number(1049.6, {.abbreviate = 1}), "1K");
  EXPECT_EQ(format_number(1234.56, {.unit_decimals = 4, .abbreviate = 1}), "1.2346K");
  EXPECT_EQ(format_number(-0.5), "-1");
  EXPECT_EQ(format_number(1.005, {.decimals = 2}), "1.01");
  EXPECT_EQ(format_number(9.999, {.decimals = 2}), "10.00");
}

TEST(NumberText, NeverWritesARealAmountAsZero) {
  const std::vector<std::pair<double, std::string>> cases{
      {0.4, "0.4"},   {-0.4, "-0.4"},     {0.449, "0.4"}, {0.49, "0.5"}, {0.5, "1"},
      {0.096, "0.1"}, {0.00123, "0.001"}, {0, "0"},       {-0.0, "0"}};
  for (const auto& [amount, text] : cases) {
    EXPECT_EQ(format_number(amount), text);
    EXPECT_EQ(format_number(amount, {.abbreviate = 1}), text);
  }
  EXPECT_EQ(format_number(0.004, {.decimals = 2, .plus_sign = 1}), "+0.004");
  EXPECT_EQ(format_number(0.005, {.decimals = 2}), "0.01");
  EXPECT_EQ(format_number(0.00096, {.decimals = 2}), "0.001");
  EXPECT_EQ(format_number(5e-324), "0." + std::string(323, '0') + "5");
}

TEST(NumberText, KeepsEveryDigitOfLargeAmounts) {
  EXPECT_EQ(format_number(16777217), "16777217");
  std::mt19937_64 engine(4);
  for (int i = 0; i < 2000; ++i) {
    const double amount = std::ldexp(static_cast<double>(engine() >> (11 + i % 50)), i % 970);
    std::array<char, 400> expected{};
    std::snprintf(expected.data(), expected.size(), "%.0f", amount);
    ASSERT_EQ(format_number(amount), expected.data());
  }
}

TEST(NumberText, AddsSeparatorsSignsAndWords) {
  EXPECT_EQ(format_number(-1234567.5, {.decimals = 1, .separator = ".", .decimal_point = ","}),
            "-1.234.567,5");
  EXPECT_EQ(format_number(25, {.prefix = "♥", .suffix = " HP", .plus_sign = 1}), "♥+25 HP");
  EXPECT_EQ(format_number(0, {.prefix = "MISS", .hide_amount = 1}), "MISS");
  const FormatDef longest{.decimals = 17,
                          .group_size = 2,
                          .separator = "1234567",
                          .prefix = "0123456789012345678901234567890"};
  EXPECT_LT(format_number(-std::numeric_limits<double>::max(), longest).size(),
            HSP_MAX_NUMBER_TEXT - 64);
}

TEST(NumberText, NamesWhatIsWrong) {
  EXPECT_REFUSED(format_number(endless), "amount must be finite");
  EXPECT_REFUSED(format_number(1, {.suffix = "\xC3"}), "suffix is not valid UTF-8");
  EXPECT_REFUSED(format_number(1, {.units = {{6, "M"}, {3, "K"}}}),
                 "each exponent must be at least 7");
}
