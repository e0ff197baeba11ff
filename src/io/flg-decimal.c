#include "flg-decimal.h"

#define MAX_EXPONENT 1000

static gboolean
take_character (FlgSlice *text, char character)
{
  if (text->size == 0 || text->data[0] != character)
    return FALSE;
  text->data++;
  text->size--;
  return TRUE;
}

/* Returns whether there were any. */
static gboolean
take_digits (FlgSlice *text, FlgDecimal *number, gboolean in_fraction)
{
  gsize size = text->size;

  for (; text->size > 0 && g_ascii_isdigit (text->data[0]); text->data++, text->size--)
    {
      if (number->digits < G_MAXINT64 / 10)
        {
          number->digits = number->digits * 10 + (text->data[0] - '0');
          number->exponent -= in_fraction;
        }
      else
        number->exponent += !in_fraction;
    }
  return text->size < size;
}

static gboolean
take_sign (FlgSlice *text)
{
  return !take_character (text, '+') && take_character (text, '-');
}

static gboolean
take_exponent (FlgSlice *text, FlgDecimal *number)
{
  gboolean negative = take_sign (text);
  FlgDecimal power = { 0 };

  if (!take_digits (text, &power, FALSE) || power.digits > MAX_EXPONENT)
    return FALSE;
  number->exponent += (int) (negative ? -power.digits : power.digits);
  return TRUE;
}

gboolean
flg_decimal_parse (FlgSlice text, FlgDecimal *number)
{
  gboolean negative = take_sign (&text), has_digits;

  *number = (FlgDecimal){ 0 };
  has_digits = take_digits (&text, number, FALSE);
  if (take_character (&text, '.'))
    has_digits = take_digits (&text, number, TRUE);
  if ((take_character (&text, 'e') || take_character (&text, 'E'))
      && !take_exponent (&text, number))
    return FALSE;

  if (number->digits == 0)
    number->exponent = 0;
  for (; number->exponent < 0 && number->digits % 10 == 0; number->exponent++)
    number->digits /= 10;
  if (negative)
    number->digits = -number->digits;
  return has_digits && text.size == 0;
}

gint64
flg_decimal_scale (FlgDecimal number, int decimals)
{
  gint64 value = ABS (number.digits);
  int shift = number.exponent + decimals;

  for (; shift > 0 && value != 0; shift--)
    {
      if (value > G_MAXINT64 / 10)
        return G_MAXINT64;
      value *= 10;
    }
  for (; shift < 0 && value != 0; shift++)
    value = value / 10 + (shift == -1 && value % 10 >= 5);
  return number.digits < 0 ? -value : value;
}
